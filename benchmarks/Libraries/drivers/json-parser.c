// Reads JSON into a tree, whose memory comes from an arena.

#include "driver.h"
#include <json.h>
#include <stdlib.h>

typedef struct {
  char *next, *end;
} Arena;

static void *allocate(size_t size, int isZeroed, void *context) {
  Arena *arena = context;
  size = (size + 7) & -8;
  if (size > (size_t)(arena->end - arena->next))
    return NULL;
  char *block = arena->next;
  arena->next += size;
  return isZeroed ? memset(block, 0, size) : block;
}

static void release(void *block, void *context) {}

static void addValue(Checksum *sum, const json_value *value) {
  addNumber(sum, value->type);
  if (value->type == json_string)
    addBytes(sum, value->u.string.ptr, value->u.string.length);
  else if (value->type == json_integer)
    addNumber(sum, value->u.integer);
  else if (value->type == json_boolean)
    addNumber(sum, value->u.boolean);
  else if (value->type == json_array)
    for (unsigned i = 0; i < value->u.array.length; ++i)
      addValue(sum, value->u.array.values[i]);
  else if (value->type == json_object)
    for (unsigned i = 0; i < value->u.object.length; ++i) {
      addString(sum, value->u.object.values[i].name);
      addValue(sum, value->u.object.values[i].value);
    }
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  static char *memory;
  size_t capacity = 16 * size;
  if (isThorough)
    memory = realloc(memory, capacity);
  Arena arena = {memory, memory + capacity};
  json_settings settings = {
      .mem_alloc = allocate, .mem_free = release, .user_data = &arena};
  json_value *root = json_parse_ex(&settings, text, size, NULL);
  if (!root)
    return 0;
  Checksum sum = {1, isThorough};
  addNumber(&sum, arena.next - memory);
  if (isThorough)
    addValue(&sum, root);
  return sum.value;
}
