//===- Maps.cpp - MapBox --------------------------------------------------===//
// Keys and values lie in one dense array. A small map is searched from end to
// end; a larger one also has a hash table of positions, with linear probing.
//===----------------------------------------------------------------------===//

#include "Internal.h"

#include <algorithm>
#include <functional>
#include <gc/gc.h>
#include <vector>

namespace mlir::hako::runtime {

namespace {
struct Entry {
  Tagged key, value;
};

class MapBox {
public:
  Entry *begin() const { return entries; }
  Entry *end() const { return entries + size; }

  Entry *find(std::string_view key) const;
  void set(Tagged key, Tagged value);
  void erase(std::string_view key);

private:
  struct Slot {
    /// One more than the entry's position, or zero if the slot is free.
    uint32_t number;
    uint32_t hash;
  };
  static constexpr int64_t maxUnhashed = 16;

  static uint32_t hash(std::string_view key) {
    return std::hash<std::string_view>()(key);
  }
  size_t getMask() const { return 2 * capacity - 1; }
  /// The slot of `key`, or the free one where it belongs.
  Slot &probe(std::string_view key, uint32_t keyHash) const;
  Slot &probe(std::string_view key) const { return probe(key, hash(key)); }
  void grow();

  // Compiled code reads the size as that of a `Collection`.
  int64_t size;
  Entry *entries;
  int64_t capacity;
  Slot *slots;
};

/// The text of a key, which is on the heap only if the key was.
class KeyText {
public:
  explicit KeyText(Tagged key) : key(key) {
    if (!key.is(String))
      appendText(text, key);
  }
  operator std::string_view() const {
    return key.is(String) ? key.getString() : text;
  }

private:
  Tagged key;
  std::string text;
};
} // namespace

MapBox::Slot &MapBox::probe(std::string_view key, uint32_t keyHash) const {
  for (size_t at = keyHash;; ++at) {
    Slot &slot = slots[at & getMask()];
    if (!slot.number || (slot.hash == keyHash &&
                         entries[slot.number - 1].key.getString() == key))
      return slot;
  }
}

Entry *MapBox::find(std::string_view key) const {
  if (slots) {
    uint32_t number = probe(key).number;
    return number ? &entries[number - 1] : nullptr;
  }
  for (Entry &entry : *this)
    if (entry.key.getString() == key)
      return &entry;
  return nullptr;
}

void MapBox::grow() {
  capacity = capacity ? 2 * capacity : 4;
  auto *larger = static_cast<Entry *>(allocate(capacity * sizeof(Entry)));
  std::copy_n(entries, size, larger);
  entries = larger;
  if (capacity <= maxUnhashed)
    return;
  slots = static_cast<Slot *>(allocateBytes(2 * capacity * sizeof(Slot)));
  std::fill_n(slots, 2 * capacity, Slot{});
  for (uint32_t index = 0; index < size; ++index) {
    std::string_view key = entries[index].key.getString();
    uint32_t keyHash = hash(key);
    probe(key, keyHash) = {index + 1, keyHash};
  }
}

void MapBox::set(Tagged key, Tagged value) {
  KeyText text(key);
  if (Entry *entry = find(text)) {
    entry->value = value;
    return;
  }
  if (size == capacity)
    grow();
  entries[size++] = {key.is(String) ? key : copyString(text), value};
  if (slots) {
    uint32_t keyHash = hash(text);
    probe(text, keyHash) = {uint32_t(size), keyHash};
  }
}

void MapBox::erase(std::string_view key) {
  Entry *entry = find(key), *last = end() - (size > 0);
  if (!entry)
    return;
  if (slots) {
    size_t hole = &probe(key) - slots;
    probe(last->key.getString()).number = slots[hole].number;
    // Moves up each later slot that the hole would cut off from its hash.
    for (size_t at = hole; slots[at = (at + 1) & getMask()].number;) {
      if (((at - slots[at].hash) & getMask()) < ((at - hole) & getMask()))
        continue;
      slots[hole] = slots[at];
      hole = at;
    }
    slots[hole] = {};
  }
  *entry = *last;
  *last = {};
  --size;
}

static Tagged getStatus() { return Tagged::view("ok"); }

Tagged hakoNewMap() { return Tagged::pointer(Map, allocate(sizeof(MapBox))); }

Tagged hakoMapGet(Tagged self, Tagged key) {
  if (Entry *entry = self.get<MapBox>()->find(KeyText(key)))
    return entry->value;
  return hakoConcat(Tagged::view("[map/missing] Key not found: "),
                    hakoText(key));
}

Tagged hakoMapHas(Tagged self, Tagged key) {
  return Tagged::boolean(self.get<MapBox>()->find(KeyText(key)));
}

Tagged hakoMapSet(Tagged self, Tagged key, Tagged value) {
  self.get<MapBox>()->set(key, value);
  return getStatus();
}

Tagged hakoMapDelete(Tagged self, Tagged key) {
  self.get<MapBox>()->erase(KeyText(key));
  return getStatus();
}

Tagged hakoMapClear(Tagged self) {
  *self.get<MapBox>() = {};
  return getStatus();
}

/// One member of each entry, in the order of the keys.
static Tagged collect(Tagged self, Tagged Entry::*member) {
  std::vector<const Entry *> sorted;
  for (const Entry &entry : *self.get<MapBox>())
    sorted.push_back(&entry);
  std::sort(sorted.begin(), sorted.end(), [](const Entry *a, const Entry *b) {
    return a->key.getString() < b->key.getString();
  });
  Tagged array = hakoNewArray();
  for (const Entry *entry : sorted)
    hakoArrayPush(array, entry->*member);
  // The collector does not see `sorted`.
  GC_reachable_here(self.get<MapBox>());
  return array;
}

Tagged hakoMapKeys(Tagged self) { return collect(self, &Entry::key); }

Tagged hakoMapValues(Tagged self) { return collect(self, &Entry::value); }

} // namespace mlir::hako::runtime
