#include "checks/cxx/sema/CudaStatements.h"
#include "checks/catalog/Catalog.h"
#include "checks/cxx/pp/Contexts.h"

namespace cudamigrate::cxx {

/// Up to the ';' or the brace that ends it.
static TokenRange statementAround(const TokenStream &Tokens, TokenIndex At) {
  while (Tokens.is(Tokens.parent(At), tok::l_paren))
    At = Tokens.parent(At);
  TokenIndex End = At;
  for (; !Tokens.is(End, tok::semi, tok::l_brace, tok::r_brace, tok::eof);
       End = Tokens.next(End))
    if (Tokens.is(End, tok::l_paren) && Tokens.partner(End) != NoToken)
      End = Tokens.partner(End);
  return {statementBegin(Tokens, At), std::min(End, Tokens.size())};
}

static bool isForCuda(MacroDefinition Macro, const Indirections &Indirect) {
  const TokenStream &Tokens = *Macro.Tokens;
  for (TokenIndex At = Macro.body().Begin; At < Macro.body().End; ++At) {
    StringRef Word = Tokens.text(At);
    if (entitySpecifiedBy(Word) || Word.starts_with("<<") ||
        (Word.starts_with("cudaLaunch") && catalog::findSymbol(Word)) ||
        llvm::any_of(Entities, [&](Entity Kind) {
          return Indirect.specifierMacros(Kind).Names.contains(Word);
        }))
      return true;
  }
  return false;
}

std::unique_ptr<Expansion> expandAsCuda(const SourceUnit &Unit, TokenIndex At) {
  const TokenStream &Tokens = Unit.tokens();
  const TranslationUnit *Context =
      Tokens[At].InDirective ? nullptr
                             : Unit.contexts().find(Tokens[At].Range.Begin);
  if (!Context)
    return nullptr;
  Reach Where = Context->reachOfExpansion(Tokens, At);
  const Indirections &Indirect = Unit.index().indirections(Unit.file().path());
  auto Find = [&](StringRef Name) {
    // A build without CUDA defines the specifiers themselves away.
    if (entitySpecifiedBy(Name))
      return MacroDefinition();
    for (const MacroTable::Event *Change :
         Context->macros()
             .meanings(Name, Where, firstPassOf(Where.Passes))
             .Events)
      if (Change->Definition && isForCuda(Change->Definition, Indirect))
        return Change->Definition;
    return Context->likelyDefinition(Name, Where);
  };
  TokenRange Source = statementAround(Tokens, At);
  MacroExpander Expander(Find);
  std::optional<ExpandedTokens> Expanded = Expander.expand(Tokens, Source);
  if (!Expanded) {
    Unit.index().noteLimit(Unit.file(), Expander.limitReached());
    return nullptr;
  }
  if (Tokens.is(Source.End, tok::l_brace))
    Expanded->append({{"{", tok::l_brace}, {"}", tok::r_brace}});
  return std::make_unique<Expansion>(Source, *Expanded);
}

std::vector<StringRef> spellingsOf(Entity Kind, const SourceUnit &Unit) {
  std::vector<StringRef> Words(specifiersOf(Kind).begin(),
                               specifiersOf(Kind).end());
  const Indirections::MacroSet &Macros =
      Unit.index().indirections(Unit.file().path()).specifierMacros(Kind);
  if (Macros.Users.contains(Unit.file().path()))
    for (StringRef Name : Macros.Names.keys())
      if (Unit.index().hasWord(Unit.file(), Name))
        Words.push_back(Name);
  return Words;
}

void forEachSpecifier(Entity Kind, const SourceUnit &Unit,
                      function_ref<void(const Occurrence &)> Visit) {
  const TokenStream &Tokens = Unit.tokens();
  std::vector<StringRef> Words = spellingsOf(Kind, Unit);
  TokenIndex ExpandedUpTo = 0;
  for (TokenIndex At = 0;
       (At = Tokens.findWord({At, Tokens.size()}, Words)) != NoToken; ++At) {
    if (At < ExpandedUpTo)
      continue;
    if (entitySpecifiedBy(Tokens.text(At))) {
      Visit({&Tokens, At, nullptr, At});
    } else if (std::unique_ptr<Expansion> Expanded = expandAsCuda(Unit, At)) {
      ExpandedUpTo = Expanded->source().End;
      for (TokenIndex Each = 0; Each < Expanded->tokens().size(); ++Each)
        if (entitySpecifiedBy(Expanded->tokens().text(Each)) == Kind)
          Visit({&Expanded->tokens(), Each, Expanded.get(), At});
    }
  }
}

} // namespace cudamigrate::cxx
