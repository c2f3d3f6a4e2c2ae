#include "checks/rewrite/Spellings.h"
#include "checks/catalog/Rules.h"
#include "checks/core/WholeNames.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/cxx/prefilter/Words.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/CudaLiveness.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Helpers.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

namespace {
/// A file with a spelling that is not plain.
struct Obscurer {
  const SourceFile *File = nullptr;
  /// Otherwise it matters only to the units that include the file.
  bool ReachesLinker = false;
};

/// Goes through the spellings of one name in the whole project.
class SpellingCensus {
public:
  SpellingCensus(cxx::SourceIndex &Index, const catalog::Symbol &Name,
                 NameRole Role)
      : Index(Index), Role(Role),
        IsFunction(Name.Kind == catalog::SymbolKind::Function &&
                   !Name.isQualified()),
        IsNamespace(Name.isQualified()),
        Word(IsNamespace ? Name.outermostScope() : Name.Name) {}

  std::vector<Obscurer> take() && {
    searchSources(Word);
    if (!IsNamespace && Index.anyBuildDefines(Word))
      for (const std::string &Spelled : {Word.str(), "D" + Word.str()})
        for (const SourceFile *File : cxx::otherTextsWith(Index, Spelled))
          Found.push_back({File, true});
    if (!IsFunction)
      return std::move(Found);
    // These are the other names by which a function is known to the linker.
    for (Release Under : {Index.options().From, Index.options().To})
      if (StringRef Symbol = catalog::aliasTarget(Word, Under); !Symbol.empty())
        searchSources(Symbol);
    for (StringRef Symbol : std::vector(Linked))
      for (StringRef PerThread : {"_ptsz", "_ptds"})
        searchSources(Index.save((Symbol + PerThread).str()));
    for (StringRef Symbol : Linked) {
      searchOtherTexts(Symbol);
      for (StringRef Prefix : {"__wrap_", "__real_"})
        for (const SourceFile *File :
             Index.filesMentioning(Index.save((Prefix + Symbol).str())))
          Found.push_back({File, true});
    }
    searchPastedTail();
    return std::move(Found);
  }

private:
  void searchSources(StringRef Name, bool IsAlias = false) {
    if (!Searched.insert(Name).second)
      return;
    if (!IsAlias)
      Linked.push_back(Name);
    for (const SourceFile *File : Index.filesMentioning(Name)) {
      if (isCompatHeader(*File))
        continue;
      const TokenStream &Tokens = Index.tokens(*File);
      StringRef Text = File->text();
      for (size_t Offset = cxx::findWord(Text, Name); Offset != StringRef::npos;
           Offset = cxx::findWord(Text, Name, Offset + Name.size())) {
        TokenIndex At = Tokens.tokenAt(Offset);
        if (At < Tokens.size() && Tokens[At].Range.contains(Offset) &&
            !(IsAlias && Tokens[At].InDirective &&
              Tokens.is(At - 2, tok::hash)) &&
            !isPlain(Tokens, At, Name))
          note(Tokens, At, Name);
      }
    }
  }

  bool isPlain(const TokenStream &Tokens, TokenIndex At, StringRef Name) {
    if (Tokens.isString(At))
      return !IsFunction || Tokens.text(At).trim('"') != Name ||
             isCalledAround(Tokens, At, Name);
    const cxx::Directive *Line = Tokens.directiveAround(At);
    bool IsInMacro = Line && Line->Kind == cxx::DirectiveKind::Define &&
                     Tokens.macroBody(*Line).contains(At);
    if (Line && !IsInMacro)
      return isPlainInDirective(Tokens, *Line);
    if (IsNamespace)
      return Tokens.text(At - 1) != "namespace" ||
             Tokens.text(At - 2) == "using" || Tokens.parent(At) != NoToken;
    if (Tokens.is(At - 1, tok::hashhash) || Tokens.is(At + 1, tok::hashhash))
      return false;
    if (!IsFunction)
      return Tokens.is(At - 1, tok::period, tok::arrow) ||
             !isIntroduced(Tokens, At);
    if (IsInMacro && Line->operands().size() == 2) {
      if (!holdsHelper(Tokens.file(), Tokens.text(At - 1)))
        searchSources(Index.save(Tokens.text(At - 1)), /*IsAlias=*/true);
      return true;
    }
    if (cxx::callOf(Tokens, At))
      return isCall(Tokens, At);
    return Role == NameRole::Written &&
           (IsInMacro || (cxx::enclosingFunction(Tokens, At) &&
                          !cxx::declarationAt(Tokens, At)));
  }

  bool isPlainInDirective(const TokenStream &Tokens,
                          const cxx::Directive &Line) const {
    if (Line.Kind == cxx::DirectiveKind::Include ||
        llvm::is_contained({"error", "warning"},
                           Tokens.text(Line.Tokens.Begin + 1)))
      return true;
    return (Line.opensConditional() || Line.endsArm()) &&
           (IsNamespace || Role == NameRole::Written);
  }

  /// Whether the name and parentheses at \p At stand where an expression does.
  static bool isCall(const TokenStream &Tokens, TokenIndex At) {
    TokenIndex Before = Tokens.previous(cxx::qualifiedName(Tokens, At).Begin);
    if (Tokens.is(Tokens.next(cxx::callOf(Tokens, At)->Close), tok::l_brace))
      return false;
    if (Tokens.isWord(Before))
      return cxx::precedesExpression(Tokens.text(Before)) ||
             llvm::is_contained({"else", "do"}, Tokens.text(Before));
    return !cxx::declarationAt(Tokens, At) ||
           cxx::enclosingFunction(Tokens, At).has_value();
  }

  /// Whether the function or macro that has the string \p At also calls \p
  /// Name.
  static bool isCalledAround(const TokenStream &Tokens, TokenIndex At,
                             StringRef Name) {
    TokenRange Around;
    if (const cxx::Directive *Line = Tokens.directiveAround(At))
      Around = Line->operands();
    else if (auto Function = cxx::enclosingFunction(Tokens, At))
      Around = {Function->Body,
                std::min(Tokens.partner(Function->Body), Tokens.size())};
    return cxx::callOf(Tokens, Tokens.findWord(Around, Name)).has_value();
  }

  /// A macro may paste the library's prefix to the rest of the name.
  void searchPastedTail() {
    StringRef Tail = Word.drop_while(llvm::isLower);
    if (Tail.empty() || !llvm::isUpper(Tail[0]))
      return;
    anyOccurrence(Index, Tail, [&](const TokenStream &Tokens, TokenIndex At) {
      bool IsArgument = Tokens.is(At - 1, tok::l_paren, tok::comma) &&
                        Tokens.is(At + 1, tok::r_paren, tok::comma);
      if ((IsArgument || Tokens.is(At - 1, tok::hashhash)) &&
          (Role == NameRole::Retired || !cxx::enclosingFunction(Tokens, At)))
        note(Tokens, At, Tail);
      return false;
    });
  }

  void searchOtherTexts(StringRef Name) {
    for (const SourceFile *File : cxx::otherTextsWith(Index, Name)) {
      StringRef Text = File->text();
      // A copy of a fixed source has our helpers.
      if (hasHelperGuard(Text))
        continue;
      for (size_t At = cxx::findWord(Text, Name); At != StringRef::npos;
           At = cxx::findWord(Text, Name, At + Name.size())) {
        StringRef Before = Text.slice(File->lineAround(At).Begin, At).trim();
        StringRef After = Text.substr(At + Name.size());
        bool FollowsType = !Before.empty() && cxx::isWordChar(Before.back()) &&
                           !endsInName(Before, "return");
        bool IsCall = After.starts_with("(") && !FollowsType &&
                      !After.split(')').second.ltrim().starts_with("{");
        bool IsComment =
            Before.starts_with("#") &&
            !llvm::is_contained(
                {"define", "cmakedefine", "cmakedefine01", "mesondefine"},
                Before.ltrim("# \t").take_while(cxx::isWordChar));
        if (!IsCall && !IsComment)
          Found.push_back({File, true});
      }
    }
  }

  void note(const TokenStream &Tokens, TokenIndex At, StringRef Name) {
    const SourceFile &File = Tokens.file();
    if ((!Found.empty() && Found.back().File == &File &&
         Found.back().ReachesLinker) ||
        llvm::any_of(Conditions::at(Tokens, At).beyond({}),
                     [](StringRef Arm) { return hasHelperGuard(Arm); }))
      return;
    SourceUnit Home(Index, File);
    if (!isLiveWithCuda(Home, Index.options().To, At) &&
        !isLiveWithCuda(Home, Index.options().From, At))
      return;
    const cxx::Directive *Line = Tokens.directiveAround(At);
    bool IsMacro = Line && (Line->Kind != cxx::DirectiveKind::Other &&
                            (Line->Kind != cxx::DirectiveKind::Define ||
                             !Tokens.macroBody(*Line).contains(At)));
    Found.push_back(
        {&File, IsFunction && !IsMacro && !hasOwnPointer(Home, Name)});
  }

  /// Whether the name is a variable there, so that nothing in \p Home can be
  /// about the function that other units call.
  bool hasOwnPointer(const SourceUnit &Home, StringRef Name) const {
    return llvm::any_of(ArrayRef<StringRef>{Name, Word}, [&](StringRef Each) {
      return llvm::any_of(
          declarationsOf(Home, Each), [](const cxx::OwnDeclaration &Own) {
            return Own.Parts.IsPointer &&
                   Own.Scope == cxx::OwnDeclaration::Level::Namespace &&
                   !Own.Tokens->is(Own.Parts.Name + 1, tok::l_paren);
          });
    });
  }

  cxx::SourceIndex &Index;
  NameRole Role;
  bool IsFunction, IsNamespace;
  StringRef Word;
  llvm::StringSet<> Searched;
  std::vector<StringRef> Linked;
  std::vector<Obscurer> Found;
};
} // namespace

/// Whether \p Build has an option or a key that puts a header before a source.
static bool forcesInclude(const SourceFile *Build) {
  std::string Lower = Build->text().lower();
  return llvm::any_of(
      catalog::ruleNames("forces-include"), [&](StringRef Name) {
        // The header may be joined to an option.
        return llvm::isAlpha(Name.front())
                   ? cxx::containsWord(Lower, Name)
                   : hasNameStart(Build->text(), Name,
                                  [](StringRef) { return true; });
      });
}

/// Whether a compiler may be told to read \p Header with any source.
static bool mayBeForcedIn(cxx::SourceIndex &Index, const SourceFile &Header) {
  // One file may name the header to a function that another defines.
  auto AnyBuildForces = [&] {
    return llvm::any_of(Index.project().Files, [&](const ProjectFile &Each) {
      const SourceFile *Build = Each.Lang == Language::CMake
                                    ? Index.workspace().tryOpen(Each.Path)
                                    : nullptr;
      return Build && forcesInclude(Build);
    });
  };
  auto MayForce = [&](const SourceFile *Build) {
    return forcesInclude(Build) ||
           (Build->language() == Language::CMake &&
            Index.remember("CMake forces a header", AnyBuildForces));
  };
  auto IsGiven = [&](const SourceFile *Each) {
    StringRef Name = llvm::sys::path::filename(Each->path());
    return Each->language() == Language::Header &&
           (catalog::findHeader(Name) ||
            llvm::any_of(cxx::otherTextsNaming(Index, Name), MayForce));
  };
  return Index.remember("forced " + Header.path(), [&] {
    std::vector<const SourceFile *> Includers = filesIncluding(Index, Header);
    // An #include of a macro may lead to a header that no source is seen to
    // read.
    return llvm::any_of(Includers, IsGiven) ||
           llvm::none_of(Includers, [](const SourceFile *Each) {
             return isMainFile(Each->language());
           });
  });
}

const SourceFile *fileThatObscures(const SourceUnit &Unit,
                                   const catalog::Symbol &Name, NameRole Role) {
  cxx::SourceIndex &Index = Unit.index();
  const auto &All = Index.rememberAs<std::vector<Obscurer>>(
      "spellings of " +
          (Name.isQualified() ? Name.outermostScope() : Name.Name) +
          (Role == NameRole::Retired ? " retired" : " written"),
      [&] { return SpellingCensus(Index, Name, Role).take(); });
  if (All.empty())
    return nullptr;
  std::vector<const SourceFile *> Near = filesCompiledWith(Unit);
  // A template stands for the header that the build makes of it.
  for (const Obscurer &Each : All)
    if (Each.ReachesLinker || llvm::is_contained(Near, Each.File) ||
        Each.File->path().ends_with(".in") || mayBeForcedIn(Index, *Each.File))
      return Each.File;
  return nullptr;
}

} // namespace cudamigrate::rewrite
