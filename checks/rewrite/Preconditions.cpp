#include "checks/rewrite/Preconditions.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/cxx/prefilter/Words.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/FatalWarnings.h"
#include "checks/rewrite/FreshNames.h"
#include "checks/rewrite/Helpers.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Shipping.h"
#include "checks/rewrite/Spellings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

static std::string nameInQuotes(const SourceFile &File) {
  return ("'" + llvm::sys::path::filename(File.path()) + "'").str();
}

static std::string doubtAboutName(const SourceUnit &Unit,
                                  const catalog::Symbol &Name, NameRole Role) {
  const SourceFile *File = fileThatObscures(Unit, Name, Role);
  return File ? nameInQuotes(*File) + " does more with '" +
                    (Name.isQualified() ? Name.outermostScope() : Name.Name)
                        .str() +
                    "' than use it"
              : "";
}

/// Whether a macro of the project is in force for \p Word where \p Change, an
/// edit of \p File, writes it.
static bool isReplacedByMacro(const SourceUnit &Unit, const SourceFile &File,
                              const Edit &Change, StringRef Word) {
  return !StringRef(Change.Text).contains(("macro(\"" + Word + "\")").str()) &&
         llvm::any_of(
             allDefinitionsOf(Unit.index(), Word),
             [&](cxx::MacroDefinition Macro) {
               const SourceFile &Home = Macro.Tokens->file();
               // A fix means the same by NULL as the code around it
               // does.
               return !catalog::ruleLists("needed-macro", Word) &&
                      !Word.starts_with("_") && !hasHelperGuard(Word) &&
                      !holdsHelper(Home, Word) && !isCompatHeader(Home) &&
                      llvm::is_contained(
                          filesCompiledWith(SourceUnit(Unit.index(), File)),
                          &Home);
             });
}

/// The words of \p Text outside its comments, strings and header names.
static std::vector<StringRef> wordsOfCode(StringRef Text) {
  std::vector<StringRef> Words;
  while (!Text.empty()) {
    StringRef Word = Text.take_while(cxx::isWordChar);
    if (Text.starts_with("/*"))
      Text = Text.split("*/").second;
    else if (Text.starts_with("//") || Text.starts_with("#include") ||
             Text.starts_with("#pragma"))
      Text = Text.split('\n').second;
    else if (Text.consume_front("\""))
      Text = Text.split('"').second;
    else
      Text = Text.drop_front(std::max<size_t>(Word.size(), 1));
    if (!Word.empty() && !llvm::isDigit(Word[0]) &&
        !llvm::is_contained(Words, Word))
      Words.push_back(Word);
  }
  return Words;
}

/// \p File is null if \p Change goes into a compatibility header, around which
/// the project's macros are set aside.
static std::string doubtAboutWords(const SourceUnit &Unit,
                                   const SourceFile *File, const Edit &Change) {
  cxx::SourceIndex &Index = Unit.index();
  StringRef Text = Change.Text, Copied;
  if (File)
    Copied = File->text().slice(File->lineAround(Change.Range.Begin).Begin,
                                File->text().find(';', Change.Range.End));
  if (Text.ends_with(".h") && !Text.contains(' '))
    return "";
  for (StringRef Word : wordsOfCode(Text)) {
    if (cxx::containsWord(Copied, Word) && !Text.contains(("::" + Word).str()))
      continue;
    auto Known = catalog::findSymbol(Word);
    if (!Known && catalog::versionMacro(Word, Index.options().To))
      Known = {Index.save(Word), "", catalog::SymbolKind::Macro, {}};
    // The device's functions, such as max, have names that anyone may use.
    if (Known && Known->Kind != catalog::SymbolKind::Namespace &&
        (Known->Library != "device" || Word.starts_with("__")) &&
        !Word.ends_with("__")) {
      if (std::string Doubt = doubtAboutName(Unit, *Known, NameRole::Written);
          !Doubt.empty())
        return Doubt;
    } else if ((File && isReplacedByMacro(Unit, *File, Change, Word)) ||
               (!Word.starts_with("_") &&
                !cxx::otherTextsWith(Index, ("D" + Word).str()).empty() &&
                Index.anyBuildDefines(Word))) {
      return ("the fix writes '" + Word + "', which the project makes a macro")
          .str();
    }
  }
  return "";
}

/// Whether \p Text is a helper, or brings in a header of the toolkit.
static bool addsCode(StringRef Text) {
  return hasHelperGuard(Text) || Text.contains("#include <") ||
         catalog::findHeader(Text);
}

/// Whether \p Change, an edit of \p File, writes a call of a helper.
static bool addsCall(const SourceFile &File, const Edit &Change) {
  return llvm::any_of(wordsOfCode(Change.Text), [&](StringRef Word) {
    return withoutNumber(Word).ends_with("Compat") &&
           StringRef(Change.Text).contains((Word + "(").str()) &&
           !cxx::containsWord(File.text(Change.Range), Word);
  });
}

std::string doubtAboutEdits(const SourceUnit &Unit, ArrayRef<Edit> Edits,
                            ArrayRef<catalog::Symbol> Retired) {
  cxx::SourceIndex &Index = Unit.index();
  for (const catalog::Symbol &Name : Retired)
    if (std::string Doubt = doubtAboutName(Unit, Name, NameRole::Retired);
        !Doubt.empty())
      return Doubt;
  for (const Edit &Each : Edits) {
    const SourceFile *File = Index.workspace().tryOpen(Each.Path);
    // Remembered, as it searches the file, which may have thousands of fixes.
    if (File && Index.remember("holds only helpers " + Each.Path, [&] {
          return isCompatHeader(*File) || File->text().empty();
        }))
      File = nullptr;
    if (std::string Doubt = doubtAboutWords(Unit, File, Each); !Doubt.empty())
      return Doubt;
    if (!File)
      continue;
    if (std::string Program = programThatReads(Index, *File); !Program.empty())
      return "the build gives " + nameInQuotes(*File) + " to '" + Program + "'";
    bool IsCode = addsCode(Each.Text);
    if (StringRef Warning = IsCode || addsCall(*File, Each)
                                ? untriedWarningIn(Index, *File, !IsCode)
                                : "";
        !Warning.empty())
      return ("the new code may not pass '-W" + Warning + "'").str();
  }
  return "";
}

} // namespace cudamigrate::rewrite
