#include "checks/build/dialects/cmake/CMakeLayout.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// The text of an argument is what it passes on: that of $<$<A:B>:-x> is -x.
static LayoutRecorder::Item cmakeArgument(Span Whole, const TextCursor &Cursor,
                                          const LayoutRecorder &Record) {
  LayoutRecorder::Item Argument = Record.unquoted(Whole);
  StringRef Text = Cursor.textOf(Argument.Text);
  if (size_t Colon = Text.rfind(">:"); Text.starts_with("$<$<") &&
                                       Text.ends_with(">") &&
                                       Colon != StringRef::npos)
    Argument.Text = {Argument.Text.Begin + Colon + 2, Argument.Text.End - 1};
  if (StringRef Rest = Cursor.textOf(Argument.Text);
      Rest.consume_front("SHELL:"))
    Argument.Text.Begin = Argument.Text.End - Rest.size();
  return Argument;
}

static StringRef versionSetBy(const CMakeCommand &Call) {
  if (Call.Name == "project" || Call.Name == "enable_language")
    for (const CMakeCommand::Argument &Each : Call.languages())
      if (Each.Code.spelling() == "CUDA")
        return CompilerVersion;
  if (Call.Name != "find_package")
    return "";
  std::string Package = Call.keyword(0);
  return packageEnablesCuda(Package) ? StringRef(CompilerVersion)
         : Package == "CUDAToolkit"  ? StringRef(ToolkitVersion)
         : Package == "CUDA"         ? StringRef(FindCudaVersion)
                                     : "";
}

/// The first argument that a command adds to a list; nothing if it adds none.
static std::optional<size_t> firstAdded(const CMakeCommand &Call) {
  if (isOneOf(Call.Name, {"list", "string"}) && Call.keyword(0) == "APPEND")
    return 2;
  if (isOneOf(Call.Name, {"add_compile_options", "add_definitions"}))
    return 0;
  if (isOneOf(Call.Name, {"target_compile_options", "target_link_options"}))
    return 2;
  return std::nullopt;
}

/// These take pairs, so a list without quotes spills into the next pair.
static void recordSpill(const CMakeCommand &Call,
                        ArrayRef<LayoutRecorder::Item> Arguments,
                        LayoutRecorder &Record) {
  auto [First, End] = Call.unquotedArchitectures();
  if (End > First + 1)
    Record.list(Layout::List::Spilled, Arguments.slice(First, End - First));
}

void recordCommand(const CMakeCommand &Call, Span Whole, ArrayRef<Span> Spelled,
                   const TextCursor &Cursor, LayoutRecorder &Record) {
  using Statement = Layout::Statement;
  if (Spelled.empty() &&
      isOneOf(Call.Name, {"else", "endforeach", "endfunction", "endif",
                          "endmacro", "endwhile"}))
    return;
  std::vector<LayoutRecorder::Item> Arguments;
  for (Span Each : Spelled)
    Arguments.push_back(cmakeArgument(Each, Cursor, Record));
  if (!Spelled.empty() && isOneOf(Call.Name, {"include", "add_subdirectory"})) {
    bool IsModule = !Cursor.textOf(Arguments[0].Text).contains('.');
    return Record.include(Whole, Arguments[0].Text,
                          Call.Name != "include" ? "/CMakeLists.txt"
                          : IsModule             ? ".cmake"
                                                 : "");
  }

  bool TakesPairs = Call.find("PROPERTIES") < Call.Args.size();
  if (TakesPairs)
    recordSpill(Call, Arguments, Record);
  Statement &Made = Record.statement(Statement::Runs, Whole, Call.Name);
  Made.Words = Record.arguments(
      TakesPairs ? Layout::List::Fixed : Layout::List::Words, Arguments);
  auto From = [&](size_t First) {
    return Span{Arguments[First].Text.Begin, Arguments.back().Text.End};
  };
  auto Becomes = [&](Statement::Kind Is, StringRef Name) {
    Made.Is = Is;
    Made.Name = Name.str();
  };
  if (StringRef Version = versionSetBy(Call); !Version.empty()) {
    Becomes(Statement::Enables, Version);
  } else if (isOneOf(Call.Name,
                     {"if", "elseif", "while", "function", "macro"})) {
    // The head of a block is only a part of its statement.
    Made.GoesOn = true;
  } else if (Call.Name == "foreach") {
    Becomes(Statement::Loops, Call.keyword(0));
  } else if (Call.Name == "set" && Spelled.size() > 1) {
    bool IsOrdinary = Call.cacheKeyword() == Spelled.size() &&
                      Call.keyword(Spelled.size() - 1) != "PARENT_SCOPE" &&
                      !StringRef(Call.keyword(0)).contains('{');
    Becomes(IsOrdinary ? Statement::Sets : Statement::Defaults,
            Call.keyword(0));
    if (IsOrdinary)
      Record.appendsAfterItself(Made, From(1));
  } else if (auto First = firstAdded(Call); First && *First < Spelled.size()) {
    Becomes(Statement::Appends,
            Call.keyword(0) == "APPEND" ? Call.keyword(1) : "");
    Record.appends(Made, From(*First));
  }
}

} // namespace cudamigrate::build
