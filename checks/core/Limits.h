#ifndef CUDA_MIGRATE_CORE_LIMITS_H
#define CUDA_MIGRATE_CORE_LIMITS_H

#include "checks/core/LLVM.h"
#include <string>

namespace cudamigrate {

/// A bound on the work that one input can cause. Code that stops at a limit
/// lists the file under `skipped`, with reason().
struct Limit {
  size_t Most;
  /// What was cut short, with '%' where the number goes.
  StringLiteral Text;

  std::string reason() const {
    auto [Before, After] = Text.split('%');
    return (Before + Twine(Most) + After).str();
  }
};

namespace limits {

// Any file.
inline constexpr Limit FileMebibytes{32, "larger than the limit of % MiB"};
inline constexpr unsigned GitIndexMebibytes = 2047;
/// A directory with so many checkouts in it, and no build, is not one project.
inline constexpr size_t CheckoutsOfCollection = 5;

// The preprocessor.
inline constexpr Limit IncludeDepth{
    200, "includes nested more than % deep were not read"};
inline constexpr Limit ConditionDepth{
    256, "conditions nested more than % deep were not evaluated"};
inline constexpr Limit HeaderReadings{
    64, "a header that one unit includes under more than % different "
        "conditions was read under the first ones only"};
inline constexpr Limit MacroCombinations{
    64, "a condition whose macros have more than % combinations of "
        "definitions was taken as unknown"};
inline constexpr Limit MacroTokens{
    50'000, "a macro that expands to more than % tokens was not expanded"};
inline constexpr Limit MacroNesting{
    200, "macro arguments or operands of a condition nested more than % deep "
         "were not evaluated"};
inline constexpr Limit UnitsPerFile{
    1000, "read only in the % nearest of the units that include it"};
/// Past this size, units are forgotten, and read again when needed. Their
/// preambles may take as much.
inline constexpr size_t KeptUnitMebibytes = 48;

/// Past this many callers a function counts as called, so no finding is lost.
inline constexpr size_t CallersFollowed = 50;

// Types.
inline constexpr Limit TypeSteps{
    1000, "the type of an expression was followed for % steps only"};
inline constexpr Limit ClangUnits{
    16, "checked with Clang's types in % of the units that include it, and "
        "without them in the others"};
inline constexpr Limit ClangTextMebibytes{
    4,
    "checked with the types of only some headers, as its unit has over % MiB"};
inline constexpr Limit ClangSeconds{10, "% s"};
inline constexpr Limit ClangMebibytes{1024, "% MiB"};

// The readers of build files.
inline constexpr Limit ReaderNesting{100, "it nests more than % levels deep"};
inline constexpr Limit ChainedCallNodes{
    2'000, "a chain of calls has more than % parts"};
inline constexpr Limit AliasCopies{100'000,
                                   "its aliases stand for more than % entries"};
inline constexpr Limit MatrixRows{
    256, "a matrix has more than % rows that differ in their toolkit"};
inline constexpr Limit LiteralValues{256, "a variable is given over % values"};
/// In a file without a reader, a quote or bracket that stays open for longer
/// ends with its line.
inline constexpr size_t LiteralValueBytes = 4096;

// The evaluation of build files.
inline constexpr Limit BuildSteps{
    8'000'000, "evaluated only in part: it takes over % steps"};
inline constexpr Limit BuildDepth{
    250, "evaluated only in part: calls and blocks nest over % levels deep"};
inline constexpr Limit ExpressionDepth{
    200, "read only in part: an expression nests over % levels deep"};
/// A longer piece counts as several.
inline constexpr size_t BytesPerPiece = 32;
inline constexpr Limit ValueSize{
    40'000, "evaluated only in part: a value has over % pieces"};
/// In a variable that a reader makes up, such as the last match of a pattern.
inline constexpr Limit MadeUpValueSize{
    16'000, "evaluated only in part: a value has over % pieces"};
inline constexpr Limit Recursion{
    16, "evaluated only in part: a function calls itself over % levels deep"};
inline constexpr Limit Comparisons{
    100'000, "evaluated only in part: matching a pattern takes over % steps"};
inline constexpr Limit ComputedNames{
    256, "evaluated only in part: a variable's name has over % spellings"};
inline constexpr Limit ToolInputs{
    64, "evaluated only in part: a shell tool has over % possible inputs"};
inline constexpr Limit LoopRounds{
    128, "evaluated only in part: a loop has over % rounds"};
inline constexpr Limit Handovers{
    64, "evaluated only in part: the project's scripts pass over % different "
        "lists of architectures to its other builds"};
/// What counts against BuildSteps, besides one step for each piece of a value.
inline constexpr size_t StepsPerCommand = 50, StepsPerShellTool = 100;

/// The most combinations of switches that are followed one by one. Past these
/// they are followed together, which keeps every option. Only a word that is
/// made of several choices may not be formed in each of its combinations.
inline constexpr size_t OperandCombinations = 24;
inline constexpr size_t ConditionCombinations = 64;
inline constexpr size_t WordCombinations = 8;
inline constexpr size_t ScriptCombinations = 4;
/// Likewise, the files of a glob from which a build removes some.
inline constexpr size_t GlobbedFiles = 200;
/// Likewise, the size from which a choice among lists becomes one list.
inline constexpr size_t ChoiceSize = 100;
/// Likewise, that from which a list loses the optional items that it repeats.
inline constexpr size_t LongListSize = 1000;
/// Likewise, the items of a shell's loop, and the rounds of Python's loops
/// within each other. An item with an architecture or a release keeps its own
/// round.
inline constexpr size_t SeparateRounds = 32;

/// In one file. Past this, all but the first are reported as notes.
inline constexpr size_t WarningsOfOneCause = 4;

// Fixes. One fix may uncover another, but not for ever.
inline constexpr Limit StalledPasses{
    10, "its fixes do not settle in % passes, which is a bug in cuda-migrate"};
/// The finding stands, with this in place of its fix.
inline constexpr Limit RoutinesBefore{
    200, "over % functions may run before it, too many to tell which lanes "
         "arrive together; call the '_sync' form with their mask"};
/// If the fixes of a vector type in one file would repeat more edits than this
/// between them, the first makes all the changes.
inline constexpr size_t RepeatedEdits = 20'000;

// The command line. Passing one of the first two is a usage error.
inline constexpr Limit OptionsFileDepth{16,
                                        "options files nest more than % deep"};
inline constexpr Limit Jobs{1024, "a number of threads up to %"};
inline constexpr unsigned BaselineMebibytes = 256;
/// A longer word gets no "did you mean".
inline constexpr size_t MistypedNameLength = 64;
/// Printing a stack trace allocates, which can hang if the heap is damaged.
inline constexpr unsigned StackTraceSeconds = 60;

// The language server. A message past one of the first two ends it.
inline constexpr size_t MessageHeaderBytes = 4096;
inline constexpr Limit MessageMebibytes{
    256, "a message is larger than the limit of % MiB"};
/// No request of the protocol nests this deep; what does is left out.
inline constexpr size_t MessageDepth = 100;

// --verify, for each run of a compiler.
inline constexpr Limit CompileSeconds{300, "it took more than % s"};
inline constexpr Limit CompileMebibytes{8192, "it needs more than % MiB"};

// `compat` has no `skipped`: a file past one of these is unreadable.
// LZ4 and minizip count bytes in an int.
inline constexpr Limit PieceMebibytes{2047, "the limit is % MiB"};
/// All that is unpacked from one file may be this many times its size...
inline constexpr size_t UnpackedRatio = 200;
/// ...but the limit is never outside these.
inline constexpr size_t UnpackedMebibytesFloor = 256;
inline constexpr Limit UnpackedMebibytes{
    65536, "unpacks to more than % MiB, the limit for a file of its size"};
inline constexpr Limit ZipMembers{200'000,
                                  "the archive has more than % members"};
/// A static library in a wheel in a zip archive.
inline constexpr Limit ArchiveDepth{3, "archives are nested more than % deep"};
inline constexpr Limit GpuNameLength{200,
                                     "a GPU name has at most % characters"};
inline constexpr unsigned NvidiaSmiSeconds = 30;

// What GitHub takes. Each report says what it left out.
inline constexpr size_t SarifResults = 25'000;
inline constexpr size_t SarifDescriptionCharacters = 1024;
inline constexpr size_t AnnotationCharacters = 4096;
inline constexpr unsigned AnnotationsPerSeverity = 10;
inline constexpr size_t JobSummaryBytes = size_t{1} << 20;

} // namespace limits
} // namespace cudamigrate

#endif
