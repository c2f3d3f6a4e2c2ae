#include "checks/Analysis.h"
#include "tool/cli/CheckCommand.h"
#include "tool/cli/Crash.h"
#include "tool/cli/ServerCommand.h"
#include "tool/compat/Compat.h"
#include "tool/explain/Explain.h"
#include "tool/report/Report.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace cudamigrate;

static int fail(Error Failure) {
  llvm::handleAllErrors(std::move(Failure), [](const llvm::ErrorInfoBase &One) {
    llvm::errs() << "cuda-migrate: error: " << report::printable(One.message())
                 << '\n';
  });
  return 2;
}

static int dispatch(const char *Program, ArrayRef<const char *> Words) {
  StringRef Command = Words.empty() ? "" : Words.front();
  if (Command == ParseWorkerCommand)
    return runParseWorker(Words.drop_front());

  cli::handleCrashes();
  // A closed pipe or a file size limit should fail a write, not end the run.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  if (Command == "explain")
    return runExplain(Words.drop_front());
  if (Command == "compat")
    return runCompat(Words.drop_front());
  Expected<int> Status =
      Command == "server"
          ? cli::runServer(Program, Words.drop_front())
          : cli::runCheck(Program,
                          Words.drop_front(Command == "check" ? 1 : 0));
  return Status ? *Status : fail(Status.takeError());
}

int main(int Count, const char **Words) {
#ifdef __GLIBC__
  // A scan is short: growing and trimming the heap by pages costs a tenth of
  // it. A thread's heap, of 64 MiB, gets its padding only when it is made.
  mallopt(M_TOP_PAD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
#endif
  int Status = dispatch(Words[0], ArrayRef(Words, Count).drop_front());
  llvm::outs().flush();
  // A reader such as `head` has seen all that it wants.
  if (std::error_code Failure = llvm::outs().error();
      Failure && Failure != std::errc::broken_pipe)
    Status = fail(llvm::createStringError("cannot write to standard output: " +
                                          Failure.message()));
  // Static destructors would only wait for idle threads and free memory.
  std::_Exit(Status);
}
