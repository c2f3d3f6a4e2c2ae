#include "checks/rewrite/Helpers.h"
#include "checks/catalog/Catalog.h"
#include "checks/catalog/Rewrites.h"
#include "checks/cxx/prefilter/FileSummary.h"
#include "checks/rewrite/FreshNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view CompatHelpers;
} // namespace cudamigrate::embedded

namespace cudamigrate::rewrite {

std::string Helper::text() const {
  std::string Guard = HelperGuardPrefix.str() + Name;
  // The macro is there if the header was included before the library, too.
  std::string Text = "#ifndef " + Guard + "\n#define " + Guard + "\n" +
                     (Else.empty() ? "" : "#undef " + Name + "\n") +
                     StringRef(Code).trim().str() + "\n#endif";
  if (When.empty())
    return Text;
  if (!Else.empty())
    Text += "\n#else\n#define " + Name + Parameters + " " + Else;
  return "#if " + When + "\n" + Text + "\n#endif";
}

std::vector<StringRef> Helper::words() const {
  auto IsInWord = [](char Each) { return llvm::isAlnum(Each) || Each == '_'; };
  llvm::SetVector<StringRef> Words;
  for (StringRef Rest = Code; !Rest.empty();) {
    StringRef Word = Rest.take_while(IsInWord);
    if (!Word.empty())
      Words.insert(Word);
    Rest = Rest.starts_with("/*")
               ? Rest.split("*/").second
               : Rest.drop_front(std::max<size_t>(Word.size(), 1));
  }
  return {Words.begin(), Words.end()};
}

void Helper::allowToBeUnused() {
  SmallVector<std::string> Lines;
  for (StringRef Line : llvm::split(Code, '\n')) {
    if (Line.starts_with("static __inline "))
      Lines.emplace_back(
          "#ifdef __GNUC__\n__attribute__((__unused__))\n#endif");
    Lines.emplace_back(Line);
  }
  Code = llvm::join(Lines, "\n");
}

bool Helper::suitsCLinkage() const {
  return !cxx::containsWord(Code, "template") &&
         !cxx::containsWord(Code, "include");
}

/// In helpers/, a line "--- Name Restored..." starts a helper. Lines "when:",
/// "else:", "needs:", "from:" and "differs:" may follow, and then its code. Of
/// two helpers with one name, the later is for projects that start "from:" a
/// later release; it "differs:" if code that builds with both can tell.
static std::optional<Helper> readHelper(StringRef Name, Release From) {
  std::optional<Helper> Found;
  for (StringRef Text :
       llvm::drop_begin(llvm::split(embedded::CompatHelpers, "--- "))) {
    Helper Next;
    auto [Names, Rest] = Text.split('\n');
    Next.Name = Names.split(' ').first;
    Names.split(' ').second.split(Next.Restores, ' ', -1, /*KeepEmpty=*/false);
    bool Applies = true;
    StringRef Difference;
    for (;; Rest = Rest.split('\n').second) {
      auto [Key, Value] = Rest.split('\n').first.split(": ");
      if (Key == "when")
        Next.When = Value;
      else if (Key == "else")
        Next.Else = Value;
      else if (Key == "needs")
        Value.split(Next.Needs, ' ');
      else if (Key == "from")
        Applies = Release::parse(Value) <= From;
      else if (Key == "differs")
        Difference = Value;
      else
        break;
    }
    if (!Applies && Found && Found->Name == Next.Name && !Difference.empty())
      Found->LaterDifference = Difference;
    if (Applies && (Next.Name == Name || Next.Else == Name ||
                    llvm::is_contained(Next.Restores, Name))) {
      Next.Code = Rest;
      Found = std::move(Next);
    }
  }
  return Found;
}

std::optional<Helper> findHelper(StringRef Name, Release From) {
  static cxx::Memo Known;
  return Known.get<std::optional<Helper>>(
      Name + " from " + From.str(), [&] { return readHelper(Name, From); });
}

/// A helper is in helpers/, or is named after what it restores or wraps.
static bool isNameOfHelper(StringRef Name) {
  return catalog::findSymbol(Name) || withoutNumber(Name).ends_with("Compat") ||
         findHelper(Name, catalog::releases().back());
}

bool hasHelperGuard(StringRef Text) {
  bool Has = false;
  if (Text.contains(HelperGuardPrefix))
    cxx::forEachWord(Text, [&](StringRef Word) {
      Has = Has || (Word.consume_front(HelperGuardPrefix) && !Word.empty() &&
                    isNameOfHelper(Word));
    });
  return Has;
}

bool holdsHelper(const SourceFile &File, StringRef Name) {
  return cxx::containsWord(File.text(), (HelperGuardPrefix + Name).str());
}

static llvm::StringSet<> wordsOfHelpers() {
  llvm::StringSet<> Words;
  for (StringRef Rest = embedded::CompatHelpers; !Rest.empty();) {
    auto [Code, Comment] = Rest.split("/*");
    for (StringRef Line : llvm::split(Code, '\n'))
      if (!Line.starts_with("differs: "))
        cxx::forEachWord(Line, [&](StringRef Word) { Words.insert(Word); });
    Rest = Comment.split("*/").second;
  }
  return Words;
}

bool isWordOfHelpers(StringRef Name) {
  static const llvm::StringSet<> Words = wordsOfHelpers();
  return Words.contains(Name) || catalog::isWrapperParameter(Name);
}

} // namespace cudamigrate::rewrite
