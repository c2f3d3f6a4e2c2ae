#include "checks/api/CallFit.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/cxx/sema/TypeGuess.h"
#include "checks/rewrite/CompatHeader.h"

namespace cudamigrate::api {

using cxx::Truth;

/// The overloads under \p Under that take as many arguments as \p Call has.
static std::vector<catalog::Signature> candidates(const cxx::SourceUnit &Unit,
                                                  const cxx::Use &Used,
                                                  const cxx::ArgumentList &Call,
                                                  Release Under) {
  using catalog::ApiLanguage;
  StringRef Name = Used.Symbol.Name;
  std::vector<catalog::Signature> All =
      catalog::signatures(Name, Under, ApiLanguage::Cxx);
  // Nothing shows that a header which no file includes is compiled as C.
  if (Used.Context->language() != Language::Header &&
      Unit.apiLanguage() == ApiLanguage::C) {
    std::vector<catalog::Signature> InC =
        catalog::signatures(Name, Under, ApiLanguage::C);
    // C++ that includes only the C header still gets its default arguments.
    llvm::erase_if(All, [&](const catalog::Signature &Each) {
      return llvm::none_of(InC, [&](const catalog::Signature &Plain) {
        return Plain.Parameters == Each.Parameters;
      });
    });
    if (Unit.mayBeC())
      All = std::move(InC);
  }
  size_t Count = Call.Arguments.size();
  llvm::erase_if(All, [Count](const catalog::Signature &Each) {
    return Count < Each.Required || Count > Each.Parameters.size();
  });
  return All;
}

/// "cudaGraphEdgeData" for "const cudaGraphEdgeData **".
static StringRef baseName(StringRef Type) {
  Type = Type.rtrim("* ");
  return Type.drop_front(Type.rfind(' ') + 1);
}

static bool isNumber(StringRef Type) {
  return catalog::ruleLists("number-type", Type);
}

static bool isNumberByValue(StringRef Type) {
  return !Type.ends_with("*") && isNumber(baseName(Type));
}

/// How many arguments the macros in \p Argument add to it, as one does that
/// supplies the new argument together with its comma.
static unsigned addedByMacros(const cxx::SourceUnit &Unit, const cxx::Use &Used,
                              cxx::TokenRange Argument) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  cxx::Reach Where = Used.Context->reachOfExpansion(Tokens, Used.Name);
  bool SawMacro = false;
  auto Find = [&](StringRef Name) {
    cxx::MacroDefinition Found = Used.Context->likelyDefinition(Name, Where);
    SawMacro |= bool(Found);
    return Found;
  };
  cxx::MacroExpander Expander(Find);
  std::optional<cxx::ExpandedTokens> Expanded =
      Expander.expand(Tokens, Argument);
  if (!Expanded)
    Unit.index().noteLimit(Unit.file(), Expander.limitReached());
  if (!Expanded || !SawMacro)
    return 0;
  int Depth = 0;
  unsigned Commas = 0;
  for (const cxx::ExpandedToken &Each : *Expanded) {
    Depth += llvm::is_contained({"(", "{", "[", "<"}, Each.Text);
    Depth -= llvm::is_contained({")", "}", "]", ">"}, Each.Text);
    Commas += Depth == 0 && Each.Kind == cxx::tok::comma;
  }
  return Commas;
}

bool isToolkitConstant(StringRef Text) {
  std::optional<catalog::Symbol> Symbol = catalog::findSymbol(Text);
  return Symbol && (Symbol->Kind == catalog::SymbolKind::Enumerator ||
                    Symbol->Kind == catalog::SymbolKind::Macro);
}

std::string guessAboutArgument(const cxx::SourceUnit &Unit,
                               const cxx::Use &Used, cxx::TokenRange Argument) {
  if (Used.Context->predefined().sawForeignHeader())
    for (cxx::TokenIndex At = Argument.Begin; At < Argument.End; ++At)
      if (StringRef Word = Unit.tokens().text(At);
          suggests(Word, Convention::StructureArgument))
        return describeGuess(Word, Convention::StructureArgument);
  return {};
}

/// Whether \p Argument, whose type no declaration gives, is a \p Structure.
static Truth mayBeStructure(const cxx::SourceUnit &Unit, const cxx::Use &Used,
                            cxx::TokenRange Argument, StringRef Structure) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  cxx::OwnNames &Own = Unit.ownNames(*Used.Context);
  StringRef Text = Tokens.text(Argument);
  // A constant of the toolkit, such as cudaCpuDeviceId, is a number.
  if (isToolkitConstant(Text))
    return Truth::False;
  // No member of the structure, such as its `id`, is such a structure itself.
  if (!Argument.empty() && cxx::isMemberAccess(Tokens, Argument.last()) &&
      cxx::guessType(Own, Tokens, {Argument.Begin, Argument.last() - 1})
          .has(Structure))
    return Truth::False;
  if (llvm::any_of(Own.unit().files(), [&](const SourceFile *File) {
        return Unit.index().spells(*File, Structure) &&
               !rewrite::isCompatHeader(*File);
      }))
    return Truth::Unknown;
  // A value of a type that the unit never names can only come from a library.
  return guessAboutArgument(Unit, Used, Argument).empty() ? Truth::False
                                                          : Truth::Unknown;
}

/// Whether \p Argument suits the parameter type \p Wanted, given that it was
/// written either for that or for \p Rival.
static Truth argumentFits(const cxx::SourceUnit &Unit, const cxx::Use &Used,
                          cxx::TokenRange Argument, StringRef Wanted,
                          StringRef Rival) {
  StringRef Text = Unit.tokens().text(Argument);
  if (Text == "0" || Text == "NULL" || Text == "nullptr")
    return cxx::truthOf(Wanted.ends_with("*") ||
                        (Text == "0" && isNumberByValue(Wanted)));
  if (Text.starts_with("{"))
    return cxx::truthOf(!isNumberByValue(Wanted));

  cxx::OwnNames &Own = Unit.ownNames(*Used.Context);
  cxx::TypeGuess Guess = cxx::guessType(Own, Unit.tokens(), Argument);
  StringRef Base = baseName(Wanted), RivalBase = baseName(Rival);
  if (Guess.has(Base))
    return Truth::True;
  if (isNumberByValue(Wanted))
    return cxx::truthOf(isNumber(RivalBase) || !Guess.has(RivalBase));
  if (isNumber(Base)) {
    if (Guess.has(RivalBase) && !Guess.has("long") && !Guess.IsDependent)
      return Truth::False;
    return Guess.isKnown() ? Truth::True : Truth::Unknown;
  }
  return Guess.isKnown() ? Truth::False
                         : mayBeStructure(Unit, Used, Argument, Base);
}

/// The first of \p Count parameters in which two overloads differ.
static std::optional<unsigned> firstDifference(const catalog::Signature &A,
                                               const catalog::Signature &B,
                                               size_t Count) {
  auto IsGeneric = [](StringRef Type) { return baseName(Type) == "T"; };
  for (unsigned I = 0; I < Count; ++I)
    if (A.Parameters[I] != B.Parameters[I] && !IsGeneric(A.Parameters[I]) &&
        !IsGeneric(B.Parameters[I]))
      return I;
  return std::nullopt;
}

/// Whether \p Call suits \p Own, given that it was written for that or \p
/// Rival.
static Truth overloadFits(const cxx::SourceUnit &Unit, const cxx::Use &Used,
                          const cxx::ArgumentList &Call,
                          const catalog::Signature &Own,
                          const catalog::Signature &Rival) {
  std::optional<unsigned> First =
      firstDifference(Own, Rival, Call.Arguments.size());
  if (!First)
    return Truth::True;
  auto FitsAt = [&](unsigned At) {
    return argumentFits(Unit, Used, Call.Arguments[At], Own.Parameters[At],
                        Rival.Parameters[At]);
  };
  Truth Fits = FitsAt(*First);
  // A stream where the flags now go settles what the first difference did not.
  for (unsigned At = *First + 1;
       Fits == Truth::Unknown && At < Call.Arguments.size(); ++At)
    if (isNumberByValue(Own.Parameters[At]) && FitsAt(At) == Truth::False)
      return Truth::False;
  return Fits;
}

Truth callFits(const cxx::SourceUnit &Unit, const cxx::Use &Used,
               Release Under) {
  if (!Used.Call || Used.Call->IsOpenEnded ||
      catalog::signatures(Used.Symbol.Name, Under, catalog::ApiLanguage::Cxx)
          .empty() ||
      llvm::any_of(Used.Call->Arguments, [&](cxx::TokenRange Each) {
        return addedByMacros(Unit, Used, Each) > 0;
      }))
    return Truth::True;
  const cxx::ArgumentList &Call = *Used.Call;

  std::vector<catalog::Signature> Rivals;
  for (Release Each : catalog::releases())
    for (catalog::Signature &Overload : candidates(Unit, Used, Call, Each))
      if (!llvm::is_contained(Rivals, Overload))
        Rivals.push_back(std::move(Overload));

  Truth Best = Truth::False;
  for (const catalog::Signature &Own : candidates(Unit, Used, Call, Under)) {
    Truth Fits = Truth::True;
    for (const catalog::Signature &Rival : Rivals)
      if (Fits == Truth::True)
        Fits = overloadFits(Unit, Used, Call, Own, Rival);
    if (Fits == Truth::True)
      return Fits;
    if (Fits == Truth::Unknown)
      Best = Fits;
  }
  return Best;
}

/// The part of \p Argument before a macro that starts with a comma; or empty.
static cxx::TokenRange beforeCommaMacro(const cxx::SourceUnit &Unit,
                                        const cxx::Use &Used,
                                        cxx::TokenRange Argument) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  cxx::Reach Where = Used.Context->reachOfExpansion(Tokens, Used.Name);
  for (cxx::TokenIndex At = Argument.Begin + 1; At < Argument.End; ++At)
    if (auto Macro = Used.Context->likelyDefinition(Tokens.text(At), Where);
        Macro && !Macro.body().empty() &&
        Macro.Tokens->is(Macro.body().Begin, cxx::tok::comma) &&
        !addedByMacros(Unit, Used, {Argument.Begin, At}))
      return {Argument.Begin, At};
  return {};
}

std::optional<cxx::Use> callWithMacrosCounted(const cxx::SourceUnit &Unit,
                                              const cxx::Use &Used) {
  if (!Used.Call || Used.Call->IsOpenEnded ||
      !catalog::signatureChange(Used.Symbol.Name, Unit.options().To))
    return std::nullopt;
  cxx::ArgumentList Call{Used.Call->Open, Used.Call->Close, {}};
  for (cxx::TokenRange Each : Used.Call->Arguments) {
    unsigned Added = addedByMacros(Unit, Used, Each);
    Call.Arguments.push_back(Added ? beforeCommaMacro(Unit, Used, Each) : Each);
    Call.Arguments.resize(Call.Arguments.size() + Added);
  }
  if (Call.Arguments.size() == Used.Call->Arguments.size())
    return std::nullopt;
  for (const catalog::Signature &Own :
       candidates(Unit, Used, Call, Unit.options().To))
    for (Release Each : catalog::releases())
      for (const catalog::Signature &Rival : candidates(Unit, Used, Call, Each))
        if (auto At = firstDifference(Own, Rival, Call.Arguments.size());
            At && Call.Arguments[*At].empty())
          return std::nullopt;
  cxx::Use Counted = Used;
  Counted.Call = std::move(Call);
  return Counted;
}

std::optional<unsigned> shiftedArgument(const cxx::SourceUnit &Unit,
                                        const cxx::Use &Used, Release Old,
                                        Release New) {
  if (!Used.Call || Used.Call->IsOpenEnded)
    return std::nullopt;
  const cxx::ArgumentList &Call = *Used.Call;
  for (const catalog::Signature &Was : candidates(Unit, Used, Call, Old))
    for (const catalog::Signature &Is : candidates(Unit, Used, Call, New))
      if (auto At = firstDifference(Was, Is, Call.Arguments.size());
          At && isNumberByValue(Was.Parameters[*At]) &&
          StringRef(Is.Parameters[*At]).ends_with("*") &&
          Unit.tokens().text(Call.Arguments[*At]) == "0")
        return At;
  return std::nullopt;
}

} // namespace cudamigrate::api
