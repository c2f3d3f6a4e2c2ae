#include "checks/build/dialects/UnreadUses.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// Whether the program of a reader has all that \p Line does with a variable.
/// It leaves out what only writes files or names them.
static bool isFullyRead(const Layout::Statement &Line, StringRef Text,
                        Language Lang, StringRef Variable) {
  if (Line.Is == Layout::Statement::Includes)
    return false;
  if (Lang == Language::CMake)
    return Line.Is != Layout::Statement::Runs ||
           catalog::ruleLists("takes-variable", Line.Name) ||
           (!catalog::ruleLists("writes-arguments", Line.Name) &&
            Text.count(Variable) == Text.count(("{" + Variable + "}").str()));
  if (Line.Is != Layout::Statement::Runs)
    return Lang != Language::Make || Line.assigns() ||
           Text.split("$(").first.find(':') == StringRef::npos;
  bool Prints = hasName(Text, "echo") || hasName(Text, "printf");
  return !(Prints &&
           Text.find_first_of(Lang == Language::Make ? ">|" : ">") !=
               StringRef::npos &&
           !Text.contains(">&2")) &&
         (Lang != Language::Make ||
          !(Text.contains("[ ") || hasName(Text, "case") ||
            Text.starts_with("test ") || Text.contains(" test ")));
}

/// Whether \p Script opens a here-document that it does not close.
static bool endsInHereDocument(StringRef Script) {
  for (size_t At = Script.find("<<"); At != StringRef::npos;
       At = Script.find("<<", At + 2)) {
    StringRef End =
        Script.substr(At + 2).ltrim("- \t\"'\\").take_while(isIdentifierByte);
    if (!End.empty() && !llvm::isDigit(End[0]) &&
        llvm::none_of(llvm::split(Script.substr(At), '\n'),
                      [&](StringRef Line) { return Line.trim() == End; }))
      return true;
  }
  return false;
}

bool areAllUsesRead(const Layout &Places, const SourceFile &File, Language Lang,
                    StringRef Variable) {
  return !hasName(File.text(), Variable, [&](StringRef Rest) {
    unsigned At = File.text().size() - Rest.size() - Variable.size();
    StringRef Before = File.text({File.lineAround(At).Begin, At});
    if (Lang != Language::CMake && !Before.rtrim("({").ends_with("$"))
      return false;
    // A generator expression may only put it under a condition.
    if (size_t Open = Before.rfind("$<"); Lang == Language::CMake &&
                                          Open != StringRef::npos &&
                                          !Before.substr(Open).contains('>'))
      return true;
    // The property is named wherever it is set.
    if (Lang == Language::CMake && Variable == "CUDA_ARCHITECTURES")
      return false;
    const Layout::Statement *Around = nullptr;
    for (const Layout::Statement &Each : Places.Statements)
      if (Each.Range.contains(At))
        Around = &Each;
    if (Around)
      return !isFullyRead(*Around, File.text(Around->Range), Lang, Variable);
    bool IsComment =
        !File.text().take_front(At).contains("<<") &&
        (Before.ltrim().starts_with("#") || Before.contains(" # "));
    bool IsTest = Before.contains("[[") || hasName(Before, "case");
    return Lang == Language::Shell && !IsComment &&
           (!IsTest || endsInHereDocument(File.text().take_front(At)));
  });
}

} // namespace cudamigrate::build
