//===- Isolation.cpp - Run code that may crash, exit or hang --------------===//
#include "joinir/Execution/Isolation.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::joinir;

[[noreturn]] static void reportSystemError(const char *what) {
  llvm::reportFatalUsageError(Twine("cannot ") + what + ": " +
                              llvm::sys::StrError());
}

namespace {
/// A file without a name, which a child writes and its parent reads.
class Capture {
public:
  Capture() : file(std::tmpfile()) {
    if (!file)
      reportSystemError("make a temporary file");
  }
  Capture(const Capture &) = delete;
  Capture &operator=(const Capture &) = delete;
  ~Capture() { std::fclose(file); }

  int getDescriptor() const { return fileno(file); }

  std::string read() const {
    auto contents = llvm::MemoryBuffer::getOpenFile(getDescriptor(), "", -1);
    if (!contents)
      reportSystemError("read a temporary file");
    return (*contents)->getBuffer().str();
  }

private:
  std::FILE *file;
};
} // namespace

static void flushStreams() {
  llvm::outs().flush();
  std::fflush(nullptr);
}

std::string ChildResult::describeEnd() const {
  if (signal == SIGPROF)
    return "did not finish in time";
  if (signal)
    return std::string("crashed (") + strsignal(signal) + ")";
  return "exited with status " + std::to_string(status);
}

ChildResult joinir::runInChild(function_ref<int(raw_ostream &)> body) {
  Capture output;
  Capture errors;
  Capture report;
  flushStreams();
  pid_t child = fork();
  if (child < 0)
    reportSystemError("start a process");
  if (child == 0) {
    dup2(output.getDescriptor(), STDOUT_FILENO);
    dup2(errors.getDescriptor(), STDERR_FILENO);
    llvm::raw_fd_ostream stream(report.getDescriptor(), /*shouldClose=*/false);
    int status = body(stream);
    stream.flush();
    flushStreams();
    _exit(status);
  }

  int status = 0;
  rusage usage{};
  if (llvm::sys::RetryAfterSignal(-1, wait4, child, &status, 0, &usage) < 0)
    reportSystemError("wait for a process");
  return {WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          WIFEXITED(status) ? WEXITSTATUS(status) : 0,
          usage.ru_utime.tv_sec + usage.ru_utime.tv_usec / 1e6,
          output.read(),
          errors.read(),
          report.read()};
}

void joinir::limitCpuTime(double seconds) {
  itimerval timer{};
  timer.it_value.tv_sec = static_cast<time_t>(seconds);
  timer.it_value.tv_usec =
      static_cast<suseconds_t>((seconds - timer.it_value.tv_sec) * 1e6);
  setitimer(ITIMER_PROF, &timer, nullptr);
}

static void exitAfterFault(int signal) {
  // These calls are not safe in a handler, but the process is lost anyway.
  std::fflush(stdout);
  std::fprintf(
      stderr,
      "error: the program crashed (%s); --engine=interp can show where "
      "it goes wrong\n",
      strsignal(signal));
  _exit(1);
}

void joinir::exitOnFaults() {
  // The fault may be that the stack is full.
  static std::array<char, 1 << 16> spareStack;
  stack_t stack{};
  stack.ss_sp = spareStack.data();
  stack.ss_size = spareStack.size();
  sigaltstack(&stack, nullptr);

  struct sigaction action{};
  action.sa_handler = exitAfterFault;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(signal, &action, nullptr);
}
