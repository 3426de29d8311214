//===- Project.cpp - Find files by a project's hako.toml ------------------===//
// Only the tables that say where sources are get read. A manifest has many
// more, for plugins and tools.
//===----------------------------------------------------------------------===//

#include "Project.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

// toml++ asserts some things of its input that it goes on to report as errors.
// Under NDEBUG it would have the compiler assume them.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace mlir::hako {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

/// This also bounds how deep dotted keys nest, which toml++ does not.
static constexpr size_t maxManifestSize = 1 << 19;

static std::string joinPaths(StringRef folder, StringRef path) {
  SmallString<128> joined(paths::is_absolute(path) ? "" : folder);
  paths::append(joined, path);
  paths::remove_dots(joined);
  return std::string(joined);
}

/// Reads one TOML file. Only the first error is reported.
class ManifestReader {
public:
  ManifestReader(StringRef path, MLIRContext *context);

  void readProject(Project &project);
  bool hasFailed = false;

private:
  using Entry = toml::node_view<const toml::node>;
  using Visitor = function_ref<void(const std::string &name, Entry)>;

  Entry get(std::string_view keys) const { return root.at_path(keys); }
  void fail(toml::source_position at, const Twine &message);
  void expect(Entry entry, toml::node_type type, StringRef description);
  std::string getString(Entry entry);
  std::string getPath(Entry entry) {
    return joinPaths(paths::parent_path(path), getString(entry));
  }
  SmallVector<std::string> getPaths(Entry list);
  /// Visits what `table` and the tables in it hold. A name is dotted whether it
  /// is written as `"a.b"` or as `a.b`.
  void forEach(Entry table, Visitor visit, const Twine &prefix = "");

  void readExports(Project &project);

  StringAttr path;
  toml::table root;
};

ManifestReader::ManifestReader(StringRef path, MLIRContext *context)
    : path(StringAttr::get(context, path)) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer) {
    fail({1, 1}, "cannot read this file: " + buffer.getError().message());
    return;
  }
  if ((*buffer)->getBufferSize() > maxManifestSize) {
    fail({1, 1}, "this file is larger than the limit of " +
                     Twine(maxManifestSize) + " bytes");
    return;
  }
  toml::parse_result result =
      toml::parse(std::string_view((*buffer)->getBuffer()));
  if (result)
    root = std::move(result).table();
  else
    fail(result.error().source().begin, result.error().description());
}

void ManifestReader::fail(toml::source_position at, const Twine &message) {
  if (!std::exchange(hasFailed, true))
    emitError(FileLineColLoc::get(path, at.line, at.column), message);
}

/// An entry that is absent passes.
void ManifestReader::expect(Entry entry, toml::node_type type,
                            StringRef description) {
  if (entry && entry.type() != type)
    fail(entry.node()->source().begin, "expected " + description);
}

std::string ManifestReader::getString(Entry entry) {
  expect(entry, toml::node_type::string, "a string");
  return entry.value_or(std::string());
}

SmallVector<std::string> ManifestReader::getPaths(Entry list) {
  expect(list, toml::node_type::array, "an array of paths");
  SmallVector<std::string> found;
  for (size_t index = 0; list[index]; ++index)
    found.push_back(getPath(list[index]));
  return found;
}

void ManifestReader::forEach(Entry table, Visitor visit, const Twine &prefix) {
  expect(table, toml::node_type::table, "a table");
  if (!table.is_table())
    return;
  for (const auto &[key, node] : *table.as_table()) {
    if (node.is_table())
      forEach(Entry(node), visit, prefix + key.str() + ".");
    else
      visit((prefix + key.str()).str(), Entry(node));
  }
}

void ManifestReader::readExports(Project &project) {
  std::string module = getString(get("module.name"));
  forEach(get("exports"), [&](const std::string &suffix, Entry entry) {
    project.modules.try_emplace(module + "." + suffix, getPath(entry));
  });
}

/// The first to give a module's name keeps it, so the order here matters.
void ManifestReader::readProject(Project &project) {
  project.searchPaths = {paths::parent_path(path).str()};
  project.searchPaths.append(getPaths(get("using.paths")));
  forEach(get("using.aliases"), [&](const std::string &name, Entry entry) {
    project.aliases[name] = getString(entry);
  });
  forEach(get("module_roots"), [&](const std::string &name, Entry entry) {
    project.moduleRoots[name] = getPath(entry);
  });
  forEach(get("modules"), [&](const std::string &name, Entry entry) {
    if (entry.is_string())
      project.modules[name] = getPath(entry);
  });

  // A checkout of part of a workspace lacks some members.
  for (const std::string &member : getPaths(get("modules.workspace.members"))) {
    if (hasFailed || !fs::exists(member))
      continue;
    ManifestReader reader(member, path.getContext());
    reader.readExports(project);
    hasFailed = reader.hasFailed;
  }

  llvm::StringMap<Entry> settings;
  forEach(get("using"), [&](const std::string &name, Entry entry) {
    settings[name] = entry;
  });
  for (const auto &[key, entry] : settings) {
    StringRef name = key;
    if (!name.consume_back(".path"))
      continue;
    std::string main = getString(settings.lookup((name + ".main").str()));
    std::string file = getPath(entry);
    project.modules.try_emplace(name,
                                main.empty() ? file : joinPaths(file, main));
  }
}

FailureOr<Project> Project::read(StringRef mainFile, MLIRContext *context) {
  SmallString<128> start, current;
  Project project;
  StringRef parent = paths::parent_path(mainFile);
  if (fs::real_path(parent.empty() ? "." : parent, start))
    return project;
  (void)fs::real_path(".", current);
  for (StringRef folder = start; !folder.empty();
       folder = paths::parent_path(folder)) {
    for (StringRef name : {"hako.toml", "nyash.toml"}) {
      std::string manifest = joinPaths(folder, name);
      if (!fs::is_regular_file(manifest))
        continue;
      // Messages name the project's files as the user would.
      StringRef shown = manifest;
      shown.consume_front((current + "/").str());
      ManifestReader reader(shown, context);
      reader.readProject(project);
      return reader.hasFailed ? FailureOr<Project>() : std::move(project);
    }
  }
  return project;
}

std::string Project::findFile(StringRef path) const {
  for (const std::string &folder : searchPaths)
    if (std::string file = joinPaths(folder, path); fs::is_regular_file(file))
      return file;
  return "";
}

std::string Project::findModule(StringRef name) const {
  for (llvm::StringSet<> seen;
       aliases.contains(name) && seen.insert(name).second;)
    name = aliases.at(name);
  if (modules.contains(name))
    return modules.at(name);
  for (StringRef prefix = name; prefix.contains('.');) {
    prefix = prefix.rsplit('.').first;
    if (!moduleRoots.contains(prefix))
      continue;
    std::string rest = name.drop_front(prefix.size() + 1).str();
    llvm::replace(rest, '.', '/');
    return joinPaths(moduleRoots.at(prefix), rest + ".hako");
  }
  return "";
}

} // namespace mlir::hako
