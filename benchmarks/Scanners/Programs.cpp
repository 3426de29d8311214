//===- Programs.cpp - Whole programs on real files ------------------------===//

#include "Contest.h"

#include "joinir/Execution/Compile.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <map>
#include <random>
#include <set>

using namespace scanners;
using namespace mlir;

static constexpr unsigned rounds = 300;

using Text = std::shared_ptr<const std::string>;

/// The files in `folder` that match `pattern`, one after the other.
static std::string readFiles(const std::string &folder, StringRef pattern) {
  auto glob = llvm::cantFail(llvm::GlobPattern::create(pattern, 8));
  std::set<std::string> paths;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error))
    if (glob.match(llvm::sys::path::filename(entry->path())))
      paths.insert(entry->path());
  std::string text;
  for (const std::string &path : paths)
    if (auto file = llvm::MemoryBuffer::getFile(path))
      text += (*file)->getBuffer();
  constexpr size_t maxSize = 2 << 20;
  return text.substr(0, maxSize);
}

static Entrant enter(const std::string &name, bool isOurs, bool takesMemRef,
                     void *function, const Text &text) {
  return {name, isOurs, [=] {
            const char *data = text->data();
            size_t size = text->size();
            if (takesMemRef)
              return reinterpret_cast<uint64_t (*)(MEMREF_TYPES, size_t)>(
                  function)(MEMREF(data, size), size);
            return reinterpret_cast<uint64_t (*)(const char *, size_t)>(
                function)(data, size);
          }};
}

static const std::vector<Build> &getBuilds(const std::string &source) {
  static std::map<std::string, std::vector<Build>> built;
  if (!built.count(source))
    built[source] = buildAll(source);
  return built[source];
}

static void addProgram(const std::string &group, const std::string &source,
                       const std::string &program, const std::string &input,
                       std::string contents) {
  if (contents.empty() || !llvm::sys::fs::exists(source)) {
    llvm::errs() << "skipping " << program << ": no " << input << " or no "
                 << source << "\n";
    return;
  }
  Text text = std::make_shared<std::string>(std::move(contents));
  addContest(group, program + "/" + input, rounds, [=] {
    std::vector<Entrant> entrants;
    for (const Build &build : getBuilds(source))
      entrants.push_back(enter(build.way, build.isOurs(), build.way == "memref",
                               build.lookup(program), text));
    return entrants;
  });
}

static void *compileExample() {
  static MLIRContext context;
  static FailureOr<joinir::JitModule> jit =
      []() -> FailureOr<joinir::JitModule> {
    DialectRegistry registry;
    joinir::registerForExecution(registry);
    context.appendDialectRegistry(registry);
    auto module = parseSourceFile<ModuleOp>(
        JOINIR_SOURCE_DIR "/examples/json-tokenizer.mlir", &context);
    if (!module)
      return failure();
    return joinir::JitModule::compile(*module);
  }();
  if (failed(jit))
    llvm::reportFatalUsageError("cannot compile the example");
  return jit->lookup("main");
}

/// The tokenizer in examples/, through the JIT as `joinir-run` sets it up.
static void addExample(const std::string &source, const std::string &input,
                       std::string contents) {
  if (contents.empty() || !llvm::sys::fs::exists(source))
    return;
  Text text = std::make_shared<std::string>(std::move(contents));
  addContest("example", input, rounds, [=] {
    return std::vector{
        enter("clang", false, false, getBuilds(source)[0].lookup("json"), text),
        enter("jit", true, true, compileExample(), text)};
  });
}

static std::string makeFasta() {
  std::mt19937 random(1);
  std::string text;
  while (text.size() < 1 << 20) {
    text += ">sequence" + std::to_string(random()) + " made at random\n";
    for (unsigned left = 50 + random() % 2000, column = 1; left--; ++column) {
      text += random() % 500 ? "ACGT"[random() % 4] : 'N';
      if (!left || column % 60 == 0)
        text += '\n';
    }
  }
  return text;
}

void scanners::addPrograms(const std::string &data) {
  std::string plain = data + "/../plain/programs.c";
  auto readData = [&](const std::string &name) {
    auto file = llvm::MemoryBuffer::getFile(data + "/" + name);
    return file ? (*file)->getBuffer().str() : "";
  };
  addExample(plain, "citm_catalog.json", readData("citm_catalog.json"));
  addExample(plain, "blanks", std::string(64 << 10, ' '));
  for (auto [program, file] : {std::pair("json", "citm_catalog.json"),
                               {"json", "football.json"},
                               {"json", "canada.json"},
                               {"json", "earthquakes.json"},
                               {"csv", "weather.csv"},
                               {"csv", "comics.csv"},
                               {"logs", "kafka.log"},
                               {"logs", "jvm-gc.log"},
                               {"words", "alice29.txt"},
                               {"xml", "gl.xml"}})
    addProgram("tuned", plain, program, file, readData(file));

  // These read files that a Debian machine has once it can build JoinIR.
  std::string more = JOINIR_SOURCE_DIR "/benchmarks/Scanners/second-set.c",
              headers = JOINIR_LLVM_INCLUDE_DIR;
  addProgram("second", more, "lexer", "c++",
             readFiles(headers + "/llvm/ADT", "*.h"));
  addProgram("second", more, "headers", "dpkg-status",
             readFiles("/var/lib/dpkg", "status"));
  addProgram("second", more, "ini", "systemd-units",
             readFiles("/lib/systemd/system", "*.{service,socket,target}"));
  addProgram("second", more, "urls", "dpkg-paths",
             readFiles("/var/lib/dpkg/info", "*.list"));
  addProgram("second", more, "fasta", "random", makeFasta());

  more = JOINIR_SOURCE_DIR "/benchmarks/Scanners/third-set.c";
  std::string cmake = JOINIR_CMAKE_ROOT;
  addProgram("third", more, "digests", "dpkg-md5sums",
             readFiles("/var/lib/dpkg/info", "*.md5sums"));
  addProgram("third", more, "markup", "cmake-manual",
             readFiles(cmake + "/Help/manual", "*.rst"));
  addProgram("third", more, "arguments", "cmake-modules",
             readFiles(cmake + "/Modules", "*.cmake"));
  addProgram("third", more, "wordCount", "licences",
             readFiles("/usr/share/common-licenses", "*"));
  addProgram("third", more, "grep", "c++",
             readFiles(headers + "/llvm/Support", "*.h"));

  more = JOINIR_SOURCE_DIR "/benchmarks/Scanners/fourth-set.c";
  addProgram("fourth", more, "utf8", "locales",
             readFiles("/usr/share/i18n/locales", "??_??"));
  addProgram("fourth", more, "events", "dpkg-log",
             readFiles("/var/log", "dpkg.log"));
  addProgram("fourth", more, "zones", "tzdata",
             readFiles("/usr/share/zoneinfo", "tzdata.zi"));
  addProgram("fourth", more, "python", "python-library",
             readFiles("/usr/lib/python3.11", "*.py"));
  addProgram("fourth", more, "escapedSize", "c++",
             readFiles(headers + "/llvm/IR", "*.h"));
}
