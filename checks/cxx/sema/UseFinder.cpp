#include "checks/cxx/sema/UseFinder.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/FieldLookup.h"
#include "checks/cxx/sema/Templates.h"
#include "llvm/ADT/BitVector.h"

namespace cudamigrate::cxx {
namespace {

/// Whether the word at \p At reaches the compiler as it stands.
bool isCompiledAsSpelled(const TokenStream &Tokens, TokenIndex At) {
  const Directive *Line = Tokens.directiveAround(At);
  if (!Line)
    return true;
  if (Line->Kind != DirectiveKind::Define ||
      !Tokens.macroBody(*Line).contains(At) ||
      Tokens.is(Tokens.previous(At), tok::hash, tok::hashhash) ||
      Tokens.is(Tokens.next(At), tok::hashhash))
    return false;
  auto Parameters = Tokens.macroParameters(*Line);
  return !Parameters || !llvm::is_contained(*Parameters, Tokens.text(At));
}

/// Whether the arguments of a call in a macro's body are counted out only where
/// the macro is used, as with an alias or __VA_ARGS__.
bool getsArgumentsFromUse(const Expansion &Expanded, TokenIndex Name) {
  std::optional<ArgumentList> Call = callOf(Expanded.tokens(), Name);
  return Call && (Expanded.origin(Call->Open) != NoToken ||
                  llvm::any_of(Call->Arguments, [&](TokenRange Each) {
                    return Expanded.origin(Each.End) != NoToken;
                  }));
}

bool isOfDriver(StringRef VersionMacro) {
  auto Header =
      catalog::findHeader(catalog::ruleValue("defined-by", VersionMacro));
  return Header && Header->Library == "driver";
}

/// Whether \p At is in the definition that a helper written by --fix has for
/// the old toolkit. Such a helper has a guard named after it.
bool isInOldPathOfHelper(const SourceUnit &Unit, TokenIndex At) {
  const Directive *Line = Unit.tokens().directiveAround(At);
  if (!Line)
    return false;
  const TokenStream &Tokens = Unit.tokens();
  StringRef Name = Tokens.text(Line->operands().Begin);
  std::string Guard = (HelperGuardPrefix + Name).str();
  if (!Unit.index().hasWord(Unit.file(), Guard))
    return false;
  auto Is = [&](ArrayRef<Directive> Lines, size_t I, DirectiveKind Kind,
                StringRef Only) {
    return I < Lines.size() && Lines[I].Kind == Kind &&
           Lines[I].operands().size() == 1 &&
           Tokens.text(Lines[I].operands().Begin) == Only;
  };
  // A macro of the project may be named like that too, but lacks this form.
  for (ArrayRef<Directive> Rest = Tokens.directives(); !Rest.empty();
       Rest = Rest.drop_front())
    if (Is(Rest, 0, DirectiveKind::Ifndef, Guard) &&
        Is(Rest, 1, DirectiveKind::Define, Guard) &&
        (Is(Rest, 2, DirectiveKind::Undef, Name) || catalog::findSymbol(Name)))
      return true;
  return false;
}

/// Whether a version guard fails in \p Unit only because the unit never
/// includes the library that \p Symbol is from. Then some other guard keeps it
/// out too.
bool lacksLibrary(const TranslationUnit &Unit, const Reach &Where,
                  const catalog::Symbol &Symbol) {
  return !Where.UndefinedVersion.empty() &&
         Unit.predefined().find(Where.UndefinedVersion).LacksHeader &&
         isOfDriver(Where.UndefinedVersion) == (Symbol.Library == "driver");
}

class UseFinder {
public:
  explicit UseFinder(const SourceUnit &Unit)
      : Unit(Unit), Tokens(Unit.tokens()), Watched(Unit.index().watched()),
        Fields(Unit), WasExpanded(Tokens.size()) {}

  std::vector<Use> findAll() {
    const Indirections &Indirect =
        Unit.index().indirections(Unit.file().path());
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (!Tokens.isWord(At))
        continue;
      StringRef Word = Tokens.text(At);
      if (std::optional<catalog::Symbol> Invented = Watched.invented(Word))
        visitSpelled(At, *Invented);
      else if (const WatchList::Entry *Entry = Watched.find(Word))
        visitSpelled(At, Entry->Symbols);
      if (Indirect.isMacro(Word))
        visitMacroUse(At, At);
      else if (isBareArgument(At) && Watched.isFragment(Word))
        visitMacroUse(At, Tokens.previous(Tokens.parent(At)));
    }
    if (!Unit.options().Prefilters)
      visitOtherMacroUses();
    llvm::sort(Uses, [](const Use &A, const Use &B) {
      return std::tie(A.Name, A.Symbol.Name) < std::tie(B.Name, B.Symbol.Name);
    });
    // Of `thrust::async::reduce`, the whole name says more than its namespace.
    std::vector<Use> Whole;
    for (Use &Each : Uses) {
      if (!Whole.empty() && Whole.back().Name != Each.Name &&
          Each.Spelling.contains(Whole.back().Name))
        Whole.pop_back();
      Whole.push_back(std::move(Each));
    }
    return Whole;
  }

  std::optional<Use> findOne(TokenIndex At, const catalog::Symbol &Symbol) {
    visitSpelled(At, Symbol);
    return Uses.empty() ? std::nullopt : std::optional(Uses.front());
  }

private:
  unsigned offset(TokenIndex At) const { return Tokens[At].Range.Begin; }

  bool mayMean(const Occurrence &Word, const catalog::Symbol &Symbol) const {
    return Symbol.Kind == catalog::SymbolKind::Field
               ? Fields.mayMeanField(Word, Symbol)
               : mayMeanToolkitName(Unit, Word, Symbol);
  }

  /// Whether \p At is a whole argument, of which a macro could make a member.
  bool isBareArgument(TokenIndex At) const {
    return Tokens.is(Tokens.previous(At), tok::l_paren, tok::comma) &&
           Tokens.is(Tokens.next(At), tok::r_paren, tok::comma) &&
           Tokens.isWord(Tokens.previous(Tokens.parent(At)));
  }

  StringRef whyNoUse(TokenIndex At) const {
    if (!isCompiledAsSpelled(Tokens, At))
      return "the preprocessor consumes it here";
    if (isInOldPathOfHelper(Unit, At))
      return "this is the path of a generated helper for the old toolkit";
    if (isMemberAccess(Tokens, At))
      return "it is a member of another type";
    if (ownDeclarationAt(Tokens, At))
      return "the project declares it here";
    return "it lacks the qualifier or the form that a use of the toolkit's has";
  }

  void traceRefusal(const Occurrence &Word, const catalog::Symbol &Symbol,
                    const NameVerdict &Refusal) const {
    Trace *Reasons = Unit.traceOf(Word.InFile);
    if (!Reasons || Refusal.Holds != Truth::False)
      return;
    std::string Place;
    if (const TokenStream *Home = Refusal.OwnTokens)
      Place = ", at " + Reasons->describe(Home->file(),
                                          (*Home)[Refusal.OwnName].Range.Begin);
    Reasons->note(Trace::Topic::Decision,
                  "'" + Word.word() + "' is not the toolkit's '" + Symbol.Name +
                      "': " + Refusal.Reason + Place);
  }

  void visitSpelled(TokenIndex At, ArrayRef<catalog::Symbol> Symbols) {
    Occurrence Spelled{&Tokens, At, nullptr, At};
    bool MayMatter = llvm::any_of(Symbols, [&](const catalog::Symbol &Each) {
      return mayMean(Spelled, Each) ||
             (Each.Kind == catalog::SymbolKind::Field &&
              !isCommonMember(Spelled.word()) && isBareArgument(At));
    });
    if (!MayMatter || !isCompiledAsSpelled(Tokens, At) ||
        isInOldPathOfHelper(Unit, At)) {
      if (Trace *Reasons = Unit.traceOf(At); Reasons && !Symbols.empty())
        Reasons->note(Trace::Topic::Decision,
                      "'" + Spelled.word() +
                          "' is not the toolkit's: " + whyNoUse(At));
      return;
    }
    const TranslationUnit *Context = Unit.contexts().find(offset(At));
    if (!Context)
      return;

    // A macro around it may paste it, quote it, call it or make it a member.
    std::unique_ptr<Expansion> Expanded =
        Tokens.is(Tokens.parent(At), tok::l_paren) &&
                !isMemberAccess(Tokens, At)
            ? Expansion::around(*Context, Tokens, At)
            : nullptr;
    if (!Expanded || Expanded->source().Begin == At) {
      judge(Spelled, Symbols);
      return;
    }
    for (TokenIndex Each = 0; Each < Expanded->tokens().size(); ++Each)
      if (Expanded->origin(Each) == At &&
          judge({&Expanded->tokens(), Each, Expanded.get(), At}, Symbols))
        return;
    if (Trace *Reasons = Unit.traceOf(At))
      Reasons->note(Trace::Topic::Decision,
                    "'" + Spelled.word() + "' is an argument of the macro '" +
                        Tokens.text(Expanded->source().Begin) +
                        "', whose expansion has no use of the toolkit's");
  }

  /// Without the prefilter, any word may be a macro that leads to a name.
  void visitOtherMacroUses() {
    for (TokenIndex At = 0; At < Tokens.size(); ++At)
      if (Tokens.isWord(At))
        visitMacroUse(At, At);
  }

  /// Expands the macro at or around \p At. What that yields is reported at \p
  /// Macro.
  void visitMacroUse(TokenIndex At, TokenIndex Macro) {
    if (Tokens[At].InDirective || WasExpanded[At])
      return;
    const TranslationUnit *Context = Unit.contexts().find(offset(At));
    std::unique_ptr<Expansion> Expanded =
        Context ? Expansion::around(*Context, Tokens, At) : nullptr;
    if (!Expanded)
      return;
    WasExpanded.set(Expanded->source().Begin, Expanded->source().End);
    for (TokenIndex Each = 0; Each < Expanded->tokens().size(); ++Each) {
      Occurrence Word{&Expanded->tokens(), Each, Expanded.get(), Macro};
      const WatchList::Entry *Entry = Watched.find(Word.word());
      if (!Entry || !Entry->IsPlain || Entry->Symbols.empty() ||
          Expanded->origin(Each) != NoToken)
        continue;
      // Anything else that a body spells out is reported in that body.
      if (Expanded->isPasted(Each) ||
          (Entry->Symbols.front().Life.at(Unit.options().To).State ==
               catalog::Status::Present &&
           getsArgumentsFromUse(*Expanded, Each)))
        judge(Word, Entry->Symbols);
    }
  }

  /// Records \p Word as a use of the first of \p Symbols that it means.
  bool judge(const Occurrence &Word, ArrayRef<catalog::Symbol> Symbols) {
    for (const catalog::Symbol &Symbol : Symbols) {
      if (!mayMean(Word, Symbol) || isHeadersOwn(Word, Symbol))
        continue;
      NameVerdict Worst;
      const TranslationUnit *Witness = nullptr, *Idle = nullptr;
      bool IsOwnSomewhere = false;
      Unit.contexts().find(offset(Word.InFile), [&](const TranslationUnit &Each,
                                                    const Reach &Where) {
        if (lacksLibrary(Each, Where, Symbol))
          return false;
        NameVerdict Own = judgeIn(Each, Word, Symbol);
        if (Own.Holds == Truth::False && !Own.DependsOnUnit)
          return true;
        IsOwnSomewhere |= Own.OwnTokens != nullptr;
        if (Own.Holds == Truth::True &&
            (leavesUnexpanded(Each, Word.InFile) ||
             (mayBeOverloadedByIncluder(Unit, Word.InFile, Symbol) &&
              isInUnusedTemplate(Each, Tokens, Word.InFile)))) {
          // Such a unit speaks only if no other knows better.
          Idle = Idle ? Idle : &Each;
          return false;
        }
        if (Own.Holds == Truth::True ||
            (Own.Holds == Truth::Unknown && !Witness)) {
          Worst = std::move(Own);
          Witness = &Each;
        }
        return Worst.Holds == Truth::True;
      });
      if (!Witness && !IsOwnSomewhere)
        Witness = Idle;
      if (Witness) {
        record(Word, Symbol, *Witness, std::move(Worst.Reason));
        return true;
      }
    }
    return false;
  }

  /// Whether \p At is in the body of a macro that \p Context never names again,
  /// while another unit may bring the project's own definition of the word.
  bool leavesUnexpanded(const TranslationUnit &Context, TokenIndex At) const {
    const Directive *Line = Tokens.directiveAround(At);
    if (!Line || Unit.file().language() != Language::Header)
      return false;
    TokenIndex Name = Line->operands().Begin;
    StringRef Macro = Tokens.text(Name);
    return !Tokens.hasWord({Name + 1, Tokens.size()}, Macro) &&
           llvm::none_of(Context.files(),
                         [&](const SourceFile *File) {
                           return File != &Unit.file() &&
                                  Unit.index().spells(*File, Macro);
                         }) &&
           Unit.index().isMacroOfProject(Tokens.text(At));
  }

  /// Spares a header its includers when it declares the name itself.
  bool isHeadersOwn(const Occurrence &Word, const catalog::Symbol &Symbol) {
    if (Unit.file().language() != Language::Header ||
        Symbol.Kind == catalog::SymbolKind::Field)
      return false;
    const TranslationUnit &Alone = Unit.contexts().alone();
    return !Unit.ownNames(Alone).named(Word.word()).empty() &&
           Alone.reach(Unit.file(), offset(Word.InFile)).Passes != 0 &&
           judgeIn(Alone, Word, Symbol).Holds == Truth::False;
  }

  NameVerdict judgeIn(const TranslationUnit &Context, const Occurrence &Word,
                      const catalog::Symbol &Symbol) {
    OwnNames &Own = Unit.ownNames(Context);
    NameVerdict Verdict = Symbol.Kind == catalog::SymbolKind::Field
                              ? Fields.meansField(Own, Word, Symbol)
                              : meansToolkitName(Unit, Own, Word, Symbol);
    traceRefusal(Word, Symbol, Verdict);
    return Verdict;
  }

  void record(const Occurrence &Word, const catalog::Symbol &Symbol,
              const TranslationUnit &Context, std::string Doubt) {
    Use &Found = Uses.emplace_back();
    Found.Symbol = Symbol;
    Found.Name = Word.InFile;
    Found.Context = &Context;
    Found.IsDoubtGuessed =
        Doubt.empty() && !Unit.guessedDoubtAbout(Word.InFile).empty();
    Found.Doubt =
        Doubt.empty() ? Unit.doubtAbout(Word.InFile) : std::move(Doubt);
    bool IsField = Symbol.Kind == catalog::SymbolKind::Field;
    bool IsSpelled = Tokens.text(Word.InFile) == Word.word();
    Found.Spelling = IsSpelled && !IsField
                         ? qualifiedName(Tokens, Word.InFile)
                         : TokenRange{Word.InFile, Word.InFile + 1};
    Found.Call = IsSpelled ? callOf(Tokens, Word.InFile) : std::nullopt;
    Found.ThroughMacro = !IsSpelled || (IsField && Word.Within);
    if (Found.Call || !Word.Within)
      return;
    Found.Call = callOf(*Word.Tokens, Word.At);
    if (!Found.Call)
      return;
    Found.ThroughMacro = true;
    Found.Call->Open = Found.Call->Close = NoToken;
    for (TokenRange &Argument : Found.Call->Arguments)
      Argument = Word.inFile(Argument);
  }

  const SourceUnit &Unit;
  const TokenStream &Tokens;
  const WatchList &Watched;
  FieldLookup Fields;
  std::vector<Use> Uses;
  llvm::BitVector WasExpanded;
};

} // namespace

std::vector<Use> findUses(const SourceUnit &Unit) {
  return UseFinder(Unit).findAll();
}

std::optional<Use> findUseOfStableName(const SourceUnit &Unit, TokenIndex At) {
  std::optional<catalog::Symbol> Symbol =
      catalog::findSymbol(Unit.tokens().text(At));
  return Symbol ? UseFinder(Unit).findOne(At, *Symbol) : std::nullopt;
}

} // namespace cudamigrate::cxx
