#include "checks/build/dialects/SharedFiles.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

/// A program with a parser of its own can read such a file.
static bool holdsOnlySettings(const SourceFile &File, const BuildModel &Model) {
  const Program *Code = Model.readingOf(File).Read;
  return Code && Code->Places.Blocks.size() == 1 &&
         llvm::all_of(Code->Places.Statements,
                      [](const Layout::Statement &Each) {
                        return Each.assigns() || Each.Name == "export";
                      });
}

static bool mayParse(StringRef Line) {
  return llvm::any_of(catalog::ruleNames("parses-settings"),
                      [&](StringRef Sign) {
                        if (!llvm::isAlpha(Sign[0]))
                          return Line.contains(Sign);
                        bool IsCall = Sign.consume_back("(");
                        return hasName(Line, Sign, [&](StringRef Rest) {
                          return !IsCall || Rest.starts_with("(");
                        });
                      });
}

/// Whether \p Line, which starts with \p Verb, at most includes, copies, tests
/// or depends on the file that it names.
static bool leavesTextUnread(StringRef Line, StringRef Verb, Language Lang) {
  static const llvm::Regex Sources("([;&|{(]| (then|else|do)) +(source|\\.) ");
  if (Lang == Language::Make && !Line.starts_with("\t") &&
      (isOneOf(Verb, {"include", "sinclude", "ifeq", "ifneq"}) ||
       Line.split('=').first.contains(':')))
    return true;
  return isOneOf(Verb, {".", "source", "if", "[", "[[", "make", "$(MAKE)"}) ||
         Sources.match(Line) || catalog::ruleLists("leaves-files", Verb) ||
         catalog::ruleLists("copies-files", Verb);
}

// By text, as a file that has nothing to do with CUDA is never evaluated.
static OtherReading findOtherReading(const SourceFile &File,
                                     const BuildModel &Model) {
  Language Own = Model.languageOf(File);
  StringRef Name = llvm::sys::path::filename(File.path());
  bool IsSettings = holdsOnlySettings(File, Model);
  OtherReading Found;
  for (Language Lang :
       {Language::Make, Language::Shell, Language::Python, Language::CMake}) {
    bool IsRival =
        Lang == (Own == Language::Make ? Language::Shell : Language::Make);
    if (!IsRival && !IsSettings)
      continue;
    for (const SourceFile *Other : Model.filesIn(Lang)) {
      if (Other == &File || !Other->text().contains(Name))
        continue;
      StringRef Reader = llvm::sys::path::filename(Other->path());
      for (StringRef Line : llvm::split(Other->text(), '\n')) {
        StringRef Verb = Line.ltrim(" \t@-").split(' ').first;
        SmallVector<StringRef> Parts;
        llvm::SplitString(Line, Parts, " \t\r/\"';&|(){}<=,`");
        if (!llvm::is_contained(Parts, Name) || Verb.starts_with("#"))
          continue;
        if (IsRival && (Own == Language::Make ? isOneOf(Verb, {".", "source"})
                                              : Verb == "include"))
          return {"Make and a shell both read this file, and no guard suits "
                  "both",
                  ""};
        if (IsSettings && mayParse(Line))
          return {("'" + Reader + "' parses this file, and would not " +
                   "understand a guard")
                      .str(),
                  ""};
        if (IsSettings &&
            (Lang == Language::Python || !leavesTextUnread(Line, Verb, Lang)))
          Found.Caveat =
              ("check that '" + Reader + "' does not parse this file").str();
      }
    }
  }
  return Found;
}

const OtherReading &otherReadingOf(const SourceFile &File,
                                   const BuildModel &Model) {
  return Model.memo().get<OtherReading>("other reading of " + File.path(), [&] {
    return findOtherReading(File, Model);
  });
}

} // namespace cudamigrate::build
