#include "checks/cxx/sema/Namespaces.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Stack.h"
#include "checks/cxx/sema/Enclosure.h"
#include "checks/cxx/sema/TypeGuess.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::cxx {

namespace {

/// Follows the macros and aliases that start a qualified name.
class PathResolver {
public:
  explicit PathResolver(OwnNames &Own) : Own(Own) {}

  /// The name in \p Range without a leading "::". Empty if it is anything but a
  /// path of namespaces.
  std::string resolve(const TokenStream &Tokens, TokenRange Range) {
    SmallVector<StringRef> Parts;
    if (!prepend(Tokens, Range, Parts))
      return {};
    while (std::optional<Meaning> Next = takeAlias(Parts))
      if (!prepend(*Next->Tokens, Next->Range, Parts))
        return {};
    if (StringRef Meant = catalog::ruleValue("namespace-macro", Parts.front());
        !Meant.empty())
      Parts.front() = Meant;
    return llvm::join(Parts, "::");
  }

private:
  struct Meaning {
    const TokenStream *Tokens;
    TokenRange Range;
  };

  static bool prepend(const TokenStream &Tokens, TokenRange Range,
                      SmallVectorImpl<StringRef> &Parts) {
    for (TokenIndex At = Range.End; At-- > Range.Begin;) {
      if (!Tokens.is(At, tok::raw_identifier, tok::coloncolon))
        return false;
      if (Tokens.isWord(At))
        Parts.insert(Parts.begin(), Tokens.text(At));
    }
    return !Parts.empty();
  }

  /// Takes the macro or alias that \p Parts start with off them, each only
  /// once.
  std::optional<Meaning> takeAlias(SmallVectorImpl<StringRef> &Parts) {
    const TranslationUnit &Unit = Own.unit();
    if (MacroDefinition Macro =
            Unit.likelyDefinition(Parts.front(), Unit.macros().atEnd());
        Macro && Followed.insert(Parts.front()).second) {
      Parts.erase(Parts.begin());
      return Meaning{Macro.Tokens, Macro.body()};
    }
    // The alias may itself be a member of a namespace: `my::cub_ns::Max`.
    for (size_t I = 0; I < std::max<size_t>(Parts.size() - 1, 1); ++I)
      for (const OwnDeclaration &Each : Own.named(Parts[I]))
        if (Each.Kind == OwnDeclaration::Role::NamespaceAlias &&
            Each.Tokens->text(Each.Parts.Type.last()) != Parts[I] &&
            Followed.insert(Parts[I]).second) {
          Parts.erase(Parts.begin(), Parts.begin() + I + 1);
          return Meaning{Each.Tokens, Each.Parts.Type};
        }
    return std::nullopt;
  }

  OwnNames &Own;
  llvm::StringSet<> Followed;
};

} // namespace

/// Whether a `using` in \p Tokens makes \p Spelled stand for \p Name at \p Use,
/// which is NoToken for a place in another file.
static bool usingBringsIn(OwnNames &Own, const TokenStream &Tokens,
                          TokenIndex Use, StringRef Spelled, StringRef Name) {
  for (TokenIndex At = 0; At < std::min(Use, Tokens.size()); ++At) {
    if (Tokens.text(At) != "using")
      continue;
    TokenIndex Scope = Tokens.parent(At);
    bool IsDirective = Tokens.text(At + 1) == "namespace";
    TokenRange Path{At + 1 + IsDirective, At + 1 + IsDirective};
    while (Tokens.is(Path.End, tok::raw_identifier, tok::coloncolon))
      ++Path.End;
    if (!Tokens.is(Path.End, tok::semi) || !scopeHolds(Tokens, Scope, Use) ||
        Own.unit().reach(Tokens.file(), Tokens[At].Range.Begin).Passes == 0)
      continue;
    std::string Used = PathResolver(Own).resolve(Tokens, Path);
    if (IsDirective ? (Used + "::" + Spelled).str() == Name
                    : Used == Name && Name.ends_with(("::" + Spelled).str()))
      return true;
  }
  return false;
}

/// Whether \p Unit takes headers of the library from the project, and none from
/// the toolkit.
static bool bundlesLibrary(const TranslationUnit &Unit,
                           const catalog::Symbol &Symbol) {
  std::string Directory = ("/" + Symbol.outermostScope() + "/").str();
  auto IsToolkits = [&](const ExternalInclude &Each) {
    std::optional<catalog::Header> Header =
        catalog::findHeader(Each.Included.Name);
    return Header && Header->Library == Symbol.Library &&
           Header->Life.usableIn(Unit.toolkit());
  };
  return llvm::none_of(Unit.externalIncludes(), IsToolkits) &&
         llvm::any_of(Unit.files(), [&](const SourceFile *File) {
           size_t At = File->path().rfind(Directory);
           return At != StringRef::npos &&
                  catalog::findHeader(File->path().drop_front(At + 1));
         });
}

/// A unit that includes no header of libcu++, or of a library built on it, has
/// none of its names. Many projects have a namespace `cuda` of their own.
static bool isProjectsCudaNamespace(const TranslationUnit &Unit,
                                    StringRef Name) {
  return Name.starts_with("cuda::") && !Name.starts_with("cuda::std::") &&
         llvm::none_of(Unit.externalIncludes(),
                       [](const ExternalInclude &Each) {
                         return Each.Included.Name.contains('/') &&
                                catalog::findHeader(Each.Included.Name);
                       });
}

/// As in `max(x, 0)` with a float, for which plain overloads are ambiguous.
static bool mixesRealAndInteger(OwnNames &Own, const Occurrence &Word) {
  const TokenStream &Tokens = *Word.Tokens;
  std::optional<ArgumentList> Call = callOf(Tokens, Word.At);
  auto IsInteger = [&](TokenRange Argument) {
    return Argument.size() == 1 &&
           llvm::all_of(Tokens.text(Argument), llvm::isDigit);
  };
  auto IsReal = [&](TokenRange Argument) {
    // A call, a cast or a test may make an integer of it.
    if (!Tokens.isWord(Argument.Begin) ||
        Tokens.text(Argument).find_first_of("(<>=?") != StringRef::npos)
      return false;
    TokenIndex End = Argument.Begin;
    while (End < Argument.End &&
           !Tokens.is(End, tok::plus, tok::minus, tok::star, tok::slash))
      End = Tokens.is(End, tok::l_square)
                ? std::min(Tokens.partner(End), Argument.End)
                : End + 1;
    TypeGuess Type = guessType(Own, Tokens, {Argument.Begin, End});
    return Type.has("float") || Type.has("double");
  };
  return Call && llvm::any_of(Call->Arguments, IsInteger) &&
         llvm::any_of(Call->Arguments, IsReal);
}

/// "thrust::" between THRUST_NAMESPACE_BEGIN and its end; otherwise empty.
static std::string namespaceOpenedByMacro(const TokenStream &Tokens,
                                          TokenIndex At) {
  for (; At != NoToken; At = Tokens.previous(At))
    if (StringRef Opened =
            catalog::ruleValue("opens-namespace", Tokens.text(At));
        !Opened.empty())
      return Opened == "-" ? "" : (Opened + "::").str();
  return {};
}

/// As in `namespace thrust { template <> struct trait<Mine> {}; }`.
static bool specialises(const Occurrence &Word, const catalog::Symbol &Symbol) {
  const TokenStream &Tokens = *Word.Tokens;
  StringRef Before = Tokens.text(Tokens.previous(Word.At));
  if ((Before != "struct" && Before != "class") ||
      !Tokens.is(Tokens.next(Word.At), tok::less))
    return false;
  std::optional<std::string> Around = namespacesAround(Tokens, Word.At);
  return Around && namespaceOpenedByMacro(Tokens, Word.At) + *Around ==
                       (Symbol.scope() + "::").str();
}

/// Plugins are written inside TensorRT's own namespace.
static bool isInsideLibrary(const TokenStream &Tokens, TokenIndex At,
                            StringRef Spelled, const catalog::Symbol &Symbol) {
  if (!catalog::findStackLibrary(Symbol.Library) ||
      Symbol.Name != (Symbol.outermostScope() + "::" + Spelled).str())
    return false;
  for (; At != NoToken; At = Tokens.parent(At))
    if (std::optional<std::string> Around = namespacesAround(Tokens, At))
      return StringRef(*Around).split("::").first == Symbol.outermostScope();
  return false;
}

/// Whether \p Word is spelled `own::Name`, and \p Symbol is a name directly in
/// the namespace of a library beside the toolkit.
static bool mayBeTakenIn(const Occurrence &Word,
                         const catalog::Symbol &Symbol) {
  return qualifiedName(*Word.Tokens, Word.At).size() == 3 &&
         Symbol.scope() == Symbol.outermostScope() &&
         catalog::findStackLibrary(Symbol.Library);
}

/// Whether that namespace has a using-directive for the library's, and the
/// project has no such name of its own.
static bool isTakenIn(OwnNames &Own, const Occurrence &Word,
                      const catalog::Symbol &Symbol) {
  StringRef Qualifier = Word.Tokens->text(Word.At - 2);
  auto TakesIn = [&](const SourceFile *File) {
    if (!Own.unit().index().hasWord(*File, Symbol.scope()))
      return false;
    const TokenStream &Tokens = Own.unit().index().tokens(*File);
    for (TokenIndex At = 1; At < Tokens.size(); ++At)
      if (Tokens.text(At) == Symbol.scope() && Tokens.is(At + 1, tok::semi) &&
          Tokens.text(At - 1) == "namespace" &&
          Tokens.text(Tokens.previous(Tokens.parent(At))) == Qualifier)
        return true;
    return false;
  };
  return Own.named(Word.word()).empty() &&
         llvm::any_of(Own.unit().files(), TakesIn);
}

bool mayResolveTo(const SourceUnit &Unit, const Occurrence &Word,
                  const catalog::Symbol &Symbol) {
  const Indirections &Indirect = Unit.index().indirections(Unit.file().path());
  if (!Unit.options().Prefilters || specialises(Word, Symbol))
    return true;
  TokenRange Spelling = qualifiedName(*Word.Tokens, Word.At);
  std::string Tail; // From the word in hand to the end, without that word.
  for (TokenIndex At = Spelling.End; At-- > Spelling.Begin;) {
    StringRef Part = Word.Tokens->text(At);
    if (Symbol.Name.ends_with(Tail) &&
        Indirect.isAlias(Part, Symbol.Name.drop_back(Tail.size())))
      return true;
    Tail.insert(0, Part);
    if (Tail == Symbol.Name || catalog::ruleLists("namespace-macro", Part))
      return true;
  }
  const WatchList::Entry *Root =
      Unit.index().watched().find(Symbol.outermostScope());
  return Root &&
         (Indirect.rootsOpenIn(Unit.file().path()) & Root->AsNamespace) &&
         (Symbol.Name.ends_with(Tail) || mayBeTakenIn(Word, Symbol));
}

bool resolvesTo(const SourceUnit &Unit, OwnNames &Own, const Occurrence &Word,
                const catalog::Symbol &Symbol) {
  TokenRange Spelling = qualifiedName(*Word.Tokens, Word.At);
  std::string Resolved =
      Spelling.size() == 1 ? Word.word().str()
                           : PathResolver(Own).resolve(*Word.Tokens, Spelling);
  StringRef Spelled = Resolved;
  // CUB and Thrust can be wrapped in a namespace of the user's.
  bool Matches = Spelled == Symbol.Name || specialises(Word, Symbol) ||
                 isInsideLibrary(Unit.tokens(), Word.InFile, Spelled, Symbol) ||
                 (!Symbol.Name.starts_with("cuda::") &&
                  Spelled.ends_with(("::" + Symbol.Name).str()));
  // Beside `using namespace std`, a bare `identity` may well be the standard's.
  bool MayBeStandard =
      Symbol.Name.starts_with("cuda::std::") && !Spelled.contains("::");
  // Without `cub::max`, a bare `max` finds the device function of that name.
  std::optional<catalog::Symbol> Global = catalog::findSymbol(Spelled);
  bool FindsGlobal = Global && !Global->isQualified() &&
                     Global->Kind == Symbol.Kind &&
                     Global->Life.usableIn(Own.unit().toolkit()) &&
                     !mixesRealAndInteger(Own, Word);
  if (!Matches && !MayBeStandard && !FindsGlobal &&
      Symbol.Name.ends_with(("::" + Spelled).str()))
    Matches = llvm::any_of(Own.unit().files(), [&](const SourceFile *File) {
      return Unit.index().summary(*File).RootsNamed &&
             usingBringsIn(Own, Unit.index().tokens(*File),
                           File == &Unit.file() ? Word.InFile : NoToken,
                           Spelled, Symbol.Name);
    });
  Matches =
      Matches || (mayBeTakenIn(Word, Symbol) && isTakenIn(Own, Word, Symbol));
  return Matches && !bundlesLibrary(Own.unit(), Symbol) &&
         !isProjectsCudaNamespace(Own.unit(), Symbol.Name);
}

} // namespace cudamigrate::cxx
