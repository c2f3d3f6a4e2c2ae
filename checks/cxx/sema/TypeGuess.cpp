#include "checks/cxx/sema/TypeGuess.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/clang/Prelude.h"
#include "checks/cxx/sema/LibraryTypes.h"
#include "checks/cxx/sema/Syntax.h"
#include "llvm/ADT/ScopeExit.h"
#include <set>

namespace cudamigrate::cxx {
namespace {

using Role = OwnDeclaration::Role;
using Level = OwnDeclaration::Level;

/// Whether \p Type has \p Name in a namespace whose containers are not known.
bool isOfOtherLibrary(const TypeGuess &Type, StringRef Name) {
  return llvm::any_of(Type.Names, [&](StringRef Each) {
    return Each.rsplit("::").second == Name &&
           !llvm::is_contained({"std", "thrust", "cuda", "boost"},
                               Each.split("::").first);
  });
}

/// Whether \p Object is a standard container, or one of Thrust's, whose
/// \p Member leads to an element.
bool reachesElement(const TypeGuess &Object, StringRef Member) {
  static constexpr StringLiteral Containers[] = {"array",
                                                 "deque",
                                                 "device_ptr",
                                                 "device_vector",
                                                 "expected",
                                                 "forward_list",
                                                 "future",
                                                 "host_vector",
                                                 "initializer_list",
                                                 "list",
                                                 "map",
                                                 "multimap",
                                                 "multiset",
                                                 "optional",
                                                 "pair",
                                                 "priority_queue",
                                                 "queue",
                                                 "reference_wrapper",
                                                 "set",
                                                 "shared_ptr",
                                                 "span",
                                                 "stack",
                                                 "tuple",
                                                 "unique_ptr",
                                                 "universal_vector",
                                                 "unordered_map",
                                                 "unordered_multimap",
                                                 "unordered_multiset",
                                                 "unordered_set",
                                                 "vector",
                                                 "weak_ptr"};
  static constexpr StringLiteral Members[] = {
      "at",     "front", "back",   "get",         "value", "value_or",
      "data",   "begin", "cbegin", "rbegin",      "find",  "first",
      "second", "top",   "lock",   "emplace_back"};
  return llvm::is_contained(Members, Member) &&
         (!Object.isKnown() || llvm::any_of(Containers, [&](StringRef Each) {
           return Object.has(Each) && !isOfOtherLibrary(Object, Each);
         }));
}

/// What the guessers of one question share.
struct Progress {
  size_t Steps = 0;
  /// The expressions being followed, by first and last token; they break
  /// cycles.
  std::set<std::pair<const Token *, const Token *>> Open;
};

class Guesser {
public:
  Guesser(OwnNames &Own, Progress &Shared) : Own(Own), Shared(Shared) {}

  TypeGuess Result;

  void addExpression(const TokenStream &Tokens, TokenRange Range) {
    if (Range.empty() || Range.End > Tokens.size() || !spend())
      return;
    std::pair Ends(&Tokens[Range.Begin], &Tokens[Range.last()]);
    if (!Shared.Open.insert(Ends).second)
      return;
    auto Close = llvm::make_scope_exit([&] { Shared.Open.erase(Ends); });
    TokenIndex At =
        Range.last() - Tokens.is(Range.last(), tok::plusplus, tok::minusminus);
    while (Tokens.is(At, tok::r_square) && Range.contains(Tokens.partner(At)))
      At = Tokens.previous(Tokens.partner(At));
    if (!Range.contains(At))
      return;

    TokenIndex Open = Tokens.partner(At);
    TokenRange Whole = postfixExpression(Tokens, At);
    TokenIndex Cast =
        Tokens.previous(Open < At ? std::min(Open, Whole.Begin) : Whole.Begin);
    if (Tokens.is(Cast, tok::amp))
      Cast = Tokens.previous(Cast);
    if (Tokens.is(Cast, tok::r_paren) && Tokens.partner(Cast) == Range.Begin)
      return addType(Tokens, {Range.Begin + 1, Cast});
    if (Tokens.is(At, tok::numeric_constant)) {
      // In `(p + 1)->member`, the sum has the type of the pointer.
      if (Tokens.is(At - 1, tok::plus, tok::minus) &&
          Tokens.is(At + 1, tok::r_paren) && Tokens.is(At + 2, tok::arrow))
        return addExpression(Tokens, {Range.Begin, At - 1});
      return add("int");
    }
    if (Tokens.isWord(At))
      return addName(Tokens, At);
    if (Open >= At)
      return;

    TokenIndex Callee = Tokens.previous(Open);
    if (TokenIndex Less = templateOpenOf(Tokens, Callee); Less != NoToken) {
      // Casts, make_unique and get name their result; so do most others.
      addType(Tokens, {Less + 1, Callee});
      Callee = Tokens.previous(Less);
    }
    bool PassesThrough = passesThrough(Tokens, Callee);
    if (Range.contains(Callee) && Tokens.isWord(Callee) && !PassesThrough)
      addName(Tokens, Callee);
    else if (Tokens.is(At, tok::r_paren))
      addExpression(Tokens, {Open + 1, At});
  }

  void addType(const TokenStream &Tokens, TokenRange Type) {
    for (TokenIndex At = Type.Begin; At < Type.End; ++At) {
      if (Tokens.text(At) == "decltype" && Tokens.partner(At + 1) != NoToken) {
        addExpression(Tokens, {At + 2, Tokens.partner(At + 1)});
        At = std::max(At, Tokens.partner(At + 1));
      } else if (Tokens.isWord(At) &&
                 (At == Type.last() || !Tokens.is(At + 1, tok::coloncolon))) {
        if (Tokens.is(At - 1, tok::coloncolon))
          add(Tokens.text(qualifiedName(Tokens, At)).ltrim(':'));
        addTypeName(Tokens, At);
      }
    }
  }

private:
  bool spend() { return ++Shared.Steps <= limits::TypeSteps.Most; }

  /// Whether \p Callee is a function of the standard library that returns what
  /// it is given.
  bool passesThrough(const TokenStream &Tokens, TokenIndex Callee) {
    StringRef Name = Tokens.text(Callee);
    return llvm::is_contained({"move", "ref", "cref"}, Name) &&
           !isMemberAccess(Tokens, Callee) &&
           (Own.named(Name).empty() ||
            (Tokens.is(Callee - 1, tok::coloncolon) &&
             Tokens.text(Callee - 2) == "std"));
  }

  void add(StringRef Name) {
    if (!Result.has(Name))
      Result.Names.push_back(Name);
  }

  /// Calls \p Visit with the body of each macro that \p At may be.
  template <typename Visitor>
  bool forEachMacro(const TokenStream &Tokens, TokenIndex At, Visitor Visit) {
    const MacroTable &Macros = Own.unit().macros();
    auto All = Macros.meanings(Tokens.text(At), Macros.atEnd(), HostPass);
    for (const MacroTable::Event *Change : All.Events)
      if (Change->Definition)
        Visit(*Change->Definition.Tokens, Change->Definition.body());
    return !All.Events.empty();
  }

  void addTypeName(const TokenStream &Tokens, TokenIndex At) {
    static constexpr StringLiteral Specifiers[] = {
        "const",   "static", "struct", "typedef",  "inline",   "extern",
        "mutable", "public", "class",  "typename", "volatile", "constexpr"};
    StringRef Name = Tokens.text(At);
    if (Result.has(Name) || llvm::is_contained(Specifiers, Name) || !spend())
      return;
    add(Name);
    forEachMacro(Tokens, At, [this](const TokenStream &Home, TokenRange Body) {
      addType(Home, Body);
    });
    if (hasVendorPrefix(Name) && catalog::findSymbol(Name))
      return;
    for (const OwnDeclaration &Each : Own.named(Name)) {
      if (Each.Kind == Role::TemplateParameter)
        Result.IsDependent |= Each.Tokens == &Tokens && Each.Parts.Name < At;
      else if (Each.Kind != Role::Value)
        addType(*Each.Tokens, Each.Parts.Type);
    }
  }

  void addDeclared(const TokenStream &Tokens, const Declaration &Parts) {
    if (Tokens.text(Parts.TypeName) != "auto")
      return addType(Tokens, Parts.Type);
    bool IsLambda = !Parts.Initializer.empty() &&
                    Tokens.is(Parts.Initializer.Begin, tok::l_square);
    if (!Parts.Initializer.empty() && !IsLambda)
      return addExpression(Tokens, Parts.Initializer);
    TokenIndex Callee =
        IsLambda ? Tokens.partner(Parts.Initializer.Begin) : Parts.Name;
    TokenIndex Arrow = Tokens.next(Tokens.partner(Tokens.next(Callee)));
    if (Tokens.text(Arrow) == "const")
      Arrow = Tokens.next(Arrow);
    if (!Tokens.is(Arrow, tok::arrow)) {
      Result.IsDependent |= Tokens.is(Tokens.parent(Parts.Name), tok::l_paren);
      return;
    }
    TokenRange Returned{Arrow + 1, Arrow + 1};
    while (!Tokens.is(Returned.End, tok::l_brace, tok::semi, tok::eof))
      ++Returned.End;
    addType(Tokens, Returned);
  }

  static bool isMacroParameter(const TokenStream &Tokens, TokenIndex At) {
    const Directive *Line = Tokens.directiveAround(At);
    auto Names = Line ? Tokens.macroParameters(*Line) : std::nullopt;
    return Names && llvm::is_contained(*Names, Tokens.text(At));
  }

  /// Adds the nearest live declaration of the name at \p Use, and those before
  /// it for as long as a switch may turn the nearer ones off.
  bool addVisible(const TokenStream &Tokens, TokenIndex Use) {
    auto ReachOf = [&](TokenIndex At) {
      return Own.unit().reach(Tokens.file(), Tokens[At].Range.Begin);
    };
    Reach AtUse = ReachOf(Use);
    SmallVector<TokenIndex, 2> Added;
    auto Counts = [&](TokenIndex At) {
      Reach Declared = ReachOf(At);
      return (Declared.Passes != 0 || AtUse.Passes == 0) &&
             !llvm::is_contained(Added, At) &&
             implies(AtUse.Assumed, Declared.Assumed) != Truth::False;
    };
    while (std::optional<Declaration> Parts =
               visibleDeclaration(Tokens, Use, Counts)) {
      Added.push_back(Parts->Name);
      addDeclared(Tokens, *Parts);
      if (implies(AtUse.Assumed, ReachOf(Parts->Name).Assumed) == Truth::True ||
          !spend())
        break;
    }
    return !Added.empty();
  }

  void addName(const TokenStream &Tokens, TokenIndex At) {
    StringRef Name = Tokens.text(At);
    if (isMacroParameter(Tokens, At))
      return;
    if (isMemberAccess(Tokens, At))
      return addMember(Tokens, At);
    if (Name == "this")
      return addEnclosingClass(Tokens, At);
    if (!Tokens.is(Tokens.previous(At), tok::coloncolon) &&
        addVisible(Tokens, At))
      return;
    if (forEachMacro(Tokens, At,
                     [this](const TokenStream &Home, TokenRange Body) {
                       addExpression(Home, Body);
                     }))
      return;

    bool IsValue = false;
    for (const OwnDeclaration &Each : Own.named(Name))
      if (Each.Kind == Role::Value && Each.Scope != Level::Local) {
        IsValue = true;
        addDeclared(*Each.Tokens, Each.Parts);
      }
    if (IsValue)
      return;
    StringRef Spelled = Tokens.text(qualifiedName(Tokens, At)).ltrim(':');
    if (StringRef Returned = preludeReturnType(Spelled); !Returned.empty())
      add(Returned);
    else if (StringRef Made = catalog::ruleValue("result-type", Spelled);
             !Made.empty())
      add(Made);
    else if (!addLibraryResult(nullptr, Name) && isTypeName(Name))
      addTypeName(Tokens, At);
  }

  bool addLibraryResult(const TypeGuess *Object, StringRef Name) {
    StringRef Returned = libraryResultType(Own, Object, Name);
    if (Returned.empty())
      return false;
    add(Returned);
    add(Returned.substr(Returned.rfind(':') + 1));
    return true;
  }

  bool isTypeName(StringRef Name) {
    std::optional<catalog::Symbol> Symbol = catalog::findSymbol(Name);
    return (Symbol && Symbol->Kind == catalog::SymbolKind::Type) ||
           llvm::any_of(Own.named(Name), [](const OwnDeclaration &Each) {
             return Each.Kind != Role::Value;
           });
  }

  void addEnclosingClass(const TokenStream &Tokens, TokenIndex At) {
    for (TokenIndex Open = Tokens.parent(At); Open != NoToken;
         Open = Tokens.parent(Open)) {
      if (TokenIndex Name = classWithBody(Tokens, Open); Name != NoToken)
        return addTypeName(Tokens, Name);
      if (auto Method = functionWithBody(Tokens, Open);
          Method && Tokens.is(Method->Name - 1, tok::coloncolon))
        return addTypeName(Tokens, qualifiedName(Tokens, Method->Name).Begin);
    }
  }

  void addMember(const TokenStream &Tokens, TokenIndex At) {
    StringRef Name = Tokens.text(At);
    Guesser Base(Own, Shared);
    Base.addExpression(
        Tokens,
        postfixExpression(Tokens, Tokens.previous(Tokens.previous(At))));
    SmallVector<const OwnDeclaration *> OfBase, OfAnyClass;
    for (const OwnDeclaration &Each : Own.named(Name))
      if (Each.Kind == Role::Value && Each.Scope == Level::Member)
        (Base.Result.has(Each.Owner) ? OfBase : OfAnyClass).push_back(&Each);

    if (OfBase.empty() && !reachesElement(Base.Result, Name) &&
        addLibraryResult(&Base.Result, Name))
      return;
    if (OfBase.empty() && reachesElement(Base.Result, Name)) {
      llvm::for_each(Base.Result.Names, [this](StringRef Each) { add(Each); });
      Result.IsDependent |= Base.Result.IsDependent;
      return;
    }
    if (OfBase.empty() && Base.Result.isKnown())
      return;
    for (const OwnDeclaration *Each : OfBase.empty() ? OfAnyClass : OfBase)
      addDeclared(*Each->Tokens, Each->Parts);
  }

  OwnNames &Own;
  Progress &Shared;
};

TypeGuess follow(OwnNames &Own, const TokenStream &Tokens,
                 function_ref<void(Guesser &)> Start) {
  Progress Shared;
  Guesser Guess(Own, Shared);
  Start(Guess);
  if (Shared.Steps > limits::TypeSteps.Most)
    Own.unit().index().noteLimit(Tokens.file(), limits::TypeSteps);
  return std::move(Guess.Result);
}

} // namespace

TypeGuess guessType(OwnNames &Own, const TokenStream &Tokens,
                    TokenRange Expression) {
  return follow(Own, Tokens, [&](Guesser &Guess) {
    Guess.addExpression(Tokens, Expression);
  });
}

TypeGuess resolveType(OwnNames &Own, const TokenStream &Tokens,
                      TokenRange Type) {
  return follow(Own, Tokens,
                [&](Guesser &Guess) { Guess.addType(Tokens, Type); });
}

} // namespace cudamigrate::cxx
