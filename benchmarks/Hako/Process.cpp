//===- Process.cpp - Measure a command ------------------------------------===//

#include "Process.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

std::optional<hako::Cost> hako::measure(const Command &command) {
  ErrorOr<std::string> program = sys::findProgramByName(command[0]);
  SmallString<128> path;
  if (!program || sys::fs::createTemporaryFile("joinir-bench", "txt", path))
    return std::nullopt;
  FileRemover remover(path);
  std::optional<sys::ProcessStatistics> used;
  if (sys::ExecuteAndWait(
          *program, SmallVector<StringRef>(command.begin(), command.end()),
          std::nullopt, {std::nullopt, path.str(), std::nullopt}, 0, 0, nullptr,
          nullptr, &used) != 0)
    return std::nullopt;
  auto output = MemoryBuffer::getFile(path);
  if (!output)
    return std::nullopt;
  return Cost{std::chrono::duration<double>(used->TotalTime).count(),
              double(used->PeakMemory) / 1024, (*output)->getBuffer().str()};
}

std::vector<hako::Cost> hako::race(benchmark::State &state,
                                   const std::vector<Command> &commands) {
  std::vector<Cost> least(commands.size(), {INFINITY, INFINITY, ""});
  while (state.KeepRunning()) {
    for (auto [command, best] : zip(commands, least)) {
      std::optional<Cost> cost = measure(command);
      if (!cost) {
        state.SkipWithError(
            ("'" + command[0] + "' is missing or failed").c_str());
        return {};
      }
      best = {std::min(best.seconds, cost->seconds),
              std::min(best.megabytes, cost->megabytes), cost->output};
    }
    state.SetIterationTime(least[0].seconds);
  }
  return least;
}
