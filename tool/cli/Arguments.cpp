#include "tool/cli/Arguments.h"
#include "checks/core/FileSystem.h"
#include "checks/core/Limits.h"
#include "tool/config/CompileCommands.h"
#include "tool/config/CompilerFlags.h"
#include "tool/config/Suggestion.h"
#include "tool/fix/Formatting.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace cudamigrate::cli {

ArrayRef<Option> optionTable() {
  using A = Arguments;
  constexpr StringLiteral Scope = "What to check";
  constexpr StringLiteral Adopt = "Accepting findings";
  constexpr StringLiteral Fixes = "Fixes";
  constexpr StringLiteral Output = "Output";
  constexpr StringLiteral Other = "Other";
  // clang-format off
  static constexpr Option Table[] = {
    {Scope, "--to", "", "V", "The release to move to. 13 means the newest known 13.x, the default"},
    {Scope, "--from", "", "V", "The oldest release that fixed code must build with. 12 means 12.0. Default: the oldest of the major before --to"},
    {Scope, "--checks", "", "GLOBS", "The checks to run, such as 'api-*,-api-deprecated'"},
    {Scope, "--warnings-as-errors", "", "GLOBS", "The checks whose warnings count as errors; '*' for all"},
    {Scope, "--exclude", "", "PATTERN", "Leave out what this .gitignore pattern matches; repeatable"},
    {Scope, "--config-file", "", "FILE", "Use FILE instead of the nearest .cuda-migrate.yaml", nullptr, &A::ConfigFile},
    {Scope, "-p", "", "BUILD_DIR", "Take include paths and defines from its compile_commands.json", nullptr, &A::BuildDirectory},
    {Scope, "--verify", "", "ROOT", "Also ask ROOT/bin/nvcc about the findings and fixes; give it twice for the old and the new toolkit"},

    {Adopt, "--baseline", "", "FILE", "Report only the findings that FILE does not record", nullptr, &A::Baseline},
    {Adopt, "--no-baseline", "", "", "Report also what the configuration's baseline records", &A::NoBaseline},
    {Adopt, "--write-baseline", "", "FILE", "Record the findings in FILE as accepted", nullptr, &A::WriteBaseline},
    {Adopt, "--changed-since", "", "REF", "Check only the files changed since HEAD branched from REF", nullptr, &A::ChangedSince},
    {Adopt, "--unused-suppressions", "", "", "List NOLINT comments that hide nothing", &A::UnusedSuppressions},

    {Fixes, "--fix", "", "", "Apply the safe fixes and report what remains", &A::Fix},
    {Fixes, "--unsafe-fixes", "", "", "Include the fixes that need review", &A::UnsafeFixes},
    {Fixes, "--diff", "", "", "Print the fixes as a patch and change nothing", &A::Diff},
    {Fixes, "--export-fixes", "", "FILE", "Write the fixes as YAML for clang-apply-replacements", nullptr, &A::ExportFixes},
    {Fixes, "--format-style", "", "STYLE", "Format the lines that fixes write: none (the default), file, a style's name or {key: value}"},

    {Output, "--format", "", "FORMAT", "The format on standard output; text by default"},
    {Output, "--report", "", "FORMAT=FILE", "Also write a report to FILE; repeatable"},
    {Output, "--statistics", "", "", "Print an overview instead of each finding", &A::Statistics},
    {Output, "--quiet", "-q", "", "Leave out source excerpts, progress and the closing counts", &A::Quiet},
    {Output, "--color", "", "WHEN", "auto, always or never"},

    {Other, "--jobs", "-j", "N", "Use N threads; one for each core by default"},
    {Other, "--trace", "", "FILE:LINE", "Say why that line is or is not reported"},
    {Other, "--list-checks", "", "", "Print the enabled checks", &A::ListChecks},
    {Other, "--dump-config", "", "", "Print the configuration in force for PATH", &A::DumpConfig},
    {Other, "--help", "-h", "", "Print this help", &A::Help},
    {Other, "--version", "", "", "Print the version and the releases that the catalog covers", &A::Version},

    {"", "--no-prefilter", "", "", "Read every file in full, to test that the prefilters lose no finding", &A::NoPrefilter},
  };
  // clang-format on
  return Table;
}

static Expected<report::Format> formatNamed(StringRef Name) {
  if (std::optional<report::Format> Kind = report::parseFormat(Name))
    return *Kind;
  SmallVector<StringRef> Names;
  for (const report::FormatName &Known : report::formats())
    Names.push_back(Known.Name);
  return llvm::createStringError("unknown format '" + Name +
                                 "'; the formats are " +
                                 llvm::join(Names, ", "));
}

static Error interpret(StringRef Name, StringRef Value, Arguments &Result,
                       const config::Vocabulary &Known) {
  auto Expect = [&](const Twine &What) {
    return llvm::createStringError("expected " + What + ", not '" + Value +
                                   "'");
  };
  if (Name == "--format")
    return formatNamed(Value).moveInto(Result.Format);
  if (Name == "--report") {
    auto [Format, Path] = Value.split('=');
    if (Path.empty())
      return Expect("FORMAT=FILE");
    Result.Reports.push_back({report::Format::Text, Path.str()});
    return formatNamed(Format).moveInto(Result.Reports.back().Kind);
  }
  if (Name == "--verify") {
    Result.ToolkitRoots.push_back(Value.str());
    return Error::success();
  }
  if (Name == "--format-style") {
    Result.FormatStyle = Value == fix::NoStyle ? "" : Value;
    return fix::checkStyle(Value);
  }
  if (Name == "--color") {
    if (Value != "auto" && Value != "always" && Value != "never")
      return Expect("auto, always or never");
    Result.Color =
        Value == "auto" ? std::nullopt : std::optional(Value == "always");
    return Error::success();
  }
  if (Name == "--trace") {
    auto [Path, Number] = Value.rsplit(':');
    unsigned Line = 0;
    if (Path.empty() || !llvm::to_integer(Number, Line, 10) || Line == 0)
      return Expect("FILE:LINE, with lines counted from 1");
    Result.Traced = {Path.str(), Line};
    return Error::success();
  }
  if (Name == "--jobs") {
    if (!llvm::to_integer(Value, Result.Jobs, 10) ||
        Result.Jobs > limits::Jobs.Most)
      return Expect(limits::Jobs.reason());
    return Error::success();
  }
  return Result.Settings.set(Name.drop_front(2), Value, Known);
}

/// Finds the option that \p Word spells, and the value joined to it, as in
/// `--to=13` and `-j4`.
static Expected<const Option &> findOption(StringRef Word,
                                           std::optional<StringRef> &Value) {
  StringRef Name = Word.split('=').first;
  if (Name != Word)
    Value = Word.split('=').second;
  SmallVector<StringRef, 32> Names;
  for (const Option &Known : optionTable()) {
    if (Name == Known.Name || Name == Known.ShortName)
      return Known;
    if (!Known.Group.empty())
      Names.push_back(Known.Name);
  }
  for (const Option &Known : optionTable())
    if (StringRef Letter = Word.take_front(2);
        !Known.ValueName.empty() &&
        (Letter == Known.Name || Letter == Known.ShortName)) {
      Value = Word.drop_front(2);
      return Known;
    }

  std::string Hint = Word.starts_with("-I") || Word.starts_with("-D")
                         ? "; compiler flags go after '--'"
                         : config::suggestion(Name, Names);
  return llvm::createStringError("unknown option '" + Name + "'" +
                                 (Hint.empty() ? "; see --help" : Hint));
}

static Error rejectContradictions(const Arguments &Given) {
  auto Exclusive = [](StringRef First, StringRef Second) {
    return llvm::createStringError(First + " cannot be combined with " +
                                   Second);
  };
  if (!Given.ExportFixes.empty() && (Given.Fix || Given.Diff))
    return Exclusive("--export-fixes", Given.Diff ? "--diff" : "--fix");
  if (Given.Diff && Given.Format != report::Format::Text)
    return Exclusive("--diff", "--format; use --report FORMAT=FILE");
  if (Given.Statistics && Given.Format != report::Format::Text)
    return Exclusive("--statistics", "--format; use --report FORMAT=FILE");
  if (Given.NoBaseline && !Given.Baseline.empty())
    return Exclusive("--no-baseline", "--baseline");
  if (Given.Diff && Given.Statistics)
    return Exclusive("--diff", "--statistics");
  const std::pair<StringRef, bool> OtherOutputs[] = {
      {"--fix", Given.Fix},
      {"--diff", Given.Diff},
      {"--export-fixes", !Given.ExportFixes.empty()},
      {"--write-baseline", !Given.WriteBaseline.empty()},
      {"--format", Given.Format != report::Format::Text},
      {"--report", !Given.Reports.empty()},
      {"--statistics", Given.Statistics}};
  for (auto [Name, IsGiven] : OtherOutputs)
    if (Given.Traced && IsGiven)
      return Exclusive("--trace", Name);
  if (!Given.WriteBaseline.empty()) {
    if (Given.Diff || !Given.ExportFixes.empty())
      return Exclusive("--write-baseline",
                       Given.Diff ? "--diff" : "--export-fixes");
    if (!Given.ChangedSince.empty())
      return Exclusive("--write-baseline", "--changed-since");
  }
  return Error::success();
}

Expected<Arguments> parseArguments(ArrayRef<const char *> Words,
                                   const config::Vocabulary &Known) {
  Arguments Result;
  Result.Settings.Directory = realPath(".");
  while (!Words.empty()) {
    StringRef Word = Words.front();
    Words = Words.drop_front();
    if (Word == "--") {
      if (Error Failure =
              config::parseCompileFlags(
                  std::vector<std::string>(Words.begin(), Words.end()),
                  Result.Settings.Directory)
                  .moveInto(Result.Settings.Flags))
        return Failure;
      break;
    }
    if (!Word.starts_with("-")) {
      Result.Paths.push_back(Word.str());
      continue;
    }

    std::optional<StringRef> Value;
    Expected<const Option &> Given = findOption(Word, Value);
    if (!Given && llvm::sys::fs::exists(Word)) {
      // pre-commit passes file names as they are, and `--` is for the compiler.
      llvm::consumeError(Given.takeError());
      Result.Paths.push_back(Word.str());
      continue;
    }
    if (!Given)
      return Given.takeError();
    if (Given->Switch) {
      if (Value)
        return llvm::createStringError(Given->Name + " takes no value");
      Result.*(Given->Switch) = true;
      continue;
    }
    if (!Value && !Words.empty() && !StringRef(Words[0]).starts_with("--")) {
      Value = Words.front();
      Words = Words.drop_front();
    }
    if (!Value || Value->empty())
      return llvm::createStringError(Given->Name + " needs a value: " +
                                     Given->Name + " " + Given->ValueName);
    if (Given->Text)
      Result.*(Given->Text) = Value->str();
    else if (Error Failure = interpret(Given->Name, *Value, Result, Known))
      return llvm::createStringError(Given->Name + ": " +
                                     llvm::toString(std::move(Failure)));
  }
  if (Error Failure = rejectContradictions(Result))
    return Failure;
  if (Result.Statistics)
    Result.Format = report::Format::Statistics;
  if (Result.Paths.empty() && Result.Traced &&
      !isWithin(realPath(Result.Traced->Path), Result.Settings.Directory))
    Result.Paths.push_back(Result.Traced->Path);
  if (Result.Paths.empty())
    Result.Paths.emplace_back(".");
  return Result;
}

} // namespace cudamigrate::cli
