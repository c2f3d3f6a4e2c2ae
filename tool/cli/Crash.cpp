#include "tool/cli/Crash.h"
#include "checks/core/Limits.h"
#include "checks/core/ReadingFile.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>
#include <new>
#include <system_error>
#include <unistd.h>

namespace cudamigrate::cli {

/// Says why the run ends, and removes half-written files. Allocates nothing.
static void announceEnd(const Twine &Cause) {
  // Threads often fail together. The first one speaks and ends the process.
  static std::atomic_flag Taken;
  thread_local bool IsSpeaker = false;
  if (!IsSpeaker && Taken.test_and_set())
    for (;;)
      pause();
  IsSpeaker = true;

  llvm::errs() << "cuda-migrate: error: " << Cause << '\n';
  for (const auto *Entry = static_cast<const llvm::PrettyStackTraceEntry *>(
           llvm::SavePrettyStackState());
       Entry; Entry = Entry->getNextEntry())
    Entry->print(llvm::errs() << "  ");
  llvm::sys::RunInterruptHandlers();
}

[[noreturn]] static void giveUp(const Twine &Cause) {
  announceEnd(Cause);
  _exit(2);
}

[[noreturn]] static void onOutOfMemory() {
  giveUp("out of memory; use fewer threads with -j, or leave large files out "
         "with --exclude");
}

[[noreturn]] static void onNoThread() {
  giveUp("cannot start a thread: out of memory, or too many processes; "
         "-j1 needs no threads");
}

/// LLVM asks the dynamic loader for names. A static program has none, and LLVM
/// would print whatever its stack holds.
static void printStackTrace() {
  if (Dl_info Own; dladdr(&limits::StackTraceSeconds, &Own))
    return llvm::sys::PrintStackTrace(llvm::errs());
  static std::array<void *, 256> Frames;
  backtrace_symbols_fd(Frames.data(), backtrace(Frames.data(), Frames.size()),
                       STDERR_FILENO);
}

/// LLVM's own handler would print much the same, but it also takes over signals
/// that are no crash, and carries on after one that another process sent.
static void onCrash(int Signal) {
  alarm(limits::StackTraceSeconds);
  announceEnd(Twine("crashed: ") + strsignal(Signal));
  llvm::errs() << "This is a bug in cuda-migrate. Please report it with this "
                  "stack trace:\n";
  printStackTrace();
  std::signal(Signal, SIG_DFL);
  raise(Signal);
}

static void onUncaughtException() {
  try {
    if (std::exception_ptr Thrown = std::current_exception())
      std::rethrow_exception(Thrown);
  } catch (const std::bad_alloc &) {
    onOutOfMemory();
  } catch (const std::exception &Failure) {
    const auto *System = dynamic_cast<const std::system_error *>(&Failure);
    if (System && System->code() == std::errc::resource_unavailable_try_again)
      onNoThread();
    llvm::errs() << "cuda-migrate: uncaught exception: " << Failure.what()
                 << '\n';
  }
  std::abort();
}

/// A thread pool of LLVM's throws no exception.
static void onFatalError(void *, const char *Reason, bool) {
  if (StringRef(Reason).starts_with("pthread_create failed"))
    onNoThread();
  llvm::errs() << "cuda-migrate: LLVM failed: " << Reason << '\n';
  std::abort();
}

void handleCrashes() {
  std::set_new_handler(onOutOfMemory);
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { onOutOfMemory(); });
  llvm::install_fatal_error_handler(onFatalError);
  std::set_terminate(onUncaughtException);

  reserveSignalStack();
  struct sigaction Action = {};
  Action.sa_handler = onCrash;
  Action.sa_flags = SA_ONSTACK;
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
}

} // namespace cudamigrate::cli
