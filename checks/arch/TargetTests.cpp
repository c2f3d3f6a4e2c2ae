#include "checks/arch/TargetTests.h"
#include "checks/catalog/Rules.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/pp/Condition.h"
#include "checks/cxx/prefilter/Words.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::arch {

namespace {
/// The device pass for one target, with every other macro unknown.
class TargetScope : public cxx::ConditionScope {
public:
  explicit TargetScope(unsigned Target) : Target(Target) {}

  cxx::MacroDefinition definition(StringRef /*Name*/) override { return {}; }
  cxx::Truth isDefined(StringRef Name) override {
    return Name == TargetMacro ? cxx::Truth::True : cxx::Truth::Unknown;
  }
  std::optional<std::int64_t> value(StringRef Name) override {
    if (Name != TargetMacro)
      return std::nullopt;
    return std::int64_t{Target} * 10;
  }
  cxx::Truth hasInclude(StringRef /*Name*/, bool /*IsAngled*/) override {
    return cxx::Truth::Unknown;
  }
  void stoppedAt(const Limit & /*Reached*/) override {}

private:
  unsigned Target;
};

/// Where one target is within an #if and its other arms.
struct TargetInChain {
  bool MayEnterNext = true;
  bool MayBeInArm = true;

  void enterArm(const cxx::TokenStream &Tokens, const cxx::Directive &Line,
                unsigned Target) {
    TargetScope Scope(Target);
    cxx::Truth Holds = cxx::Truth::Unknown;
    if (Line.Kind == cxx::DirectiveKind::If ||
        Line.Kind == cxx::DirectiveKind::Elif)
      Holds = cxx::evaluateCondition(Tokens, Line.operands(), Scope);
    MayBeInArm = MayEnterNext && Holds != cxx::Truth::False;
    MayEnterNext &= Holds != cxx::Truth::True;
  }
};

struct BranchChain {
  TargetInChain Old, New;
};
} // namespace

std::optional<UnreadySource> judgeBranches(const SourceFile &File, unsigned Old,
                                           unsigned New) {
  cxx::TokenStream Tokens(File, cxx::TokenStream::Extent::DirectivesOnly);
  std::vector<BranchChain> Open(1);
  for (const cxx::Directive &Line : Tokens.directives()) {
    BranchChain Around = Open.back();
    if (Tokens.text(Line.Tokens.Begin + 1) == "error" &&
        Around.New.MayBeInArm && !Around.Old.MayBeInArm)
      return UnreadySource{&File, true, "stops with #error for"};
    if (Line.opensConditional())
      Open.push_back({{Around.Old.MayBeInArm}, {Around.New.MayBeInArm}});
    else if (!Line.endsArm() || Open.size() == 1)
      continue;
    BranchChain &Chain = Open.back();
    if (Line.Kind == cxx::DirectiveKind::Endif) {
      Open.pop_back();
      continue;
    }
    Chain.Old.enterArm(Tokens, Line, Old);
    Chain.New.enterArm(Tokens, Line, New);
  }
  return std::nullopt;
}

std::optional<unsigned> plainNumber(StringRef Text) {
  unsigned Number = 0;
  return Text.rtrim("uU").getAsInteger(0, Number) ? std::nullopt
                                                  : std::optional(Number);
}

bool mayAskForTarget(StringRef Text) {
  static const std::vector<StringRef> Names =
      catalog::ruleNames("tells-target");
  return containsText(Text, "__CUDA_ARCH_") ||
         llvm::any_of(Names,
                      [&](StringRef Name) { return containsText(Text, Name); });
}

bool mayPasteTarget(StringRef Text) {
  if (!containsText(Text, "##"))
    return false;
  for (size_t Size = StringRef("__CUDA").size(); Size < TargetMacro.size();
       ++Size)
    if (cxx::containsWord(Text, TargetMacro.take_front(Size)) ||
        cxx::containsWord(Text, TargetMacro.take_back(Size)))
      return true;
  return false;
}

/// Whether \p At is an operator that binds more tightly than a comparison.
static bool computes(const cxx::TokenStream &Tokens, cxx::TokenIndex At) {
  return llvm::is_contained({"+", "-", "*", "/", "%", "<<", ">>"},
                            Tokens.text(At));
}

bool readsTheSame(const SourceFile &File, unsigned Old, unsigned New) {
  namespace tok = cxx::tok;
  cxx::TokenStream Tokens(File);
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
    StringRef Word = Tokens.isWord(At) ? Tokens.text(At) : "";
    StringRef Tells = catalog::ruleValue("tells-target", Word);
    // A copy of the toolkit's header gives its enumerators their values.
    if ((Tells.empty() && !Word.starts_with("__CUDA_ARCH_")) ||
        Tokens.is(At + 1, tok::equal))
      continue;
    if (Tells == "least" || Tells == "exact") {
      unsigned Asked = plainNumber(Word.rsplit('_').second).value_or(0);
      if (Tells == "least" ? (Old < Asked) != (New < Asked)
                           : (Old == Asked) != (New == Asked))
        return false;
      continue;
    }
    bool IsInBrackets =
        Tokens.is(At - 1, tok::l_paren) && Tokens.is(At + 1, tok::r_paren);
    cxx::TokenIndex Before = At - 1 - IsInBrackets,
                    Sign = At + 1 + IsInBrackets;
    if (llvm::is_contained({"defined", "ifdef", "ifndef", "if"},
                           Tokens.text(Before)) &&
        (Tokens.text(Before) != "if" || Tokens.next(Sign - 1) == cxx::NoToken))
      continue;
    std::optional<unsigned> Bound = plainNumber(Tokens.text(Sign + 1));
    if (Tells != "value" || !Bound || computes(Tokens, Before) ||
        computes(Tokens, Tokens.next(Sign + 1)) ||
        (IsInBrackets && Tokens.isWord(Before) &&
         !llvm::is_contained({"if", "elif", "return", "and", "or"},
                             Tokens.text(Before))) ||
        !Tokens.is(Sign, tok::less, tok::lessequal, tok::greater,
                   tok::greaterequal, tok::equalequal, tok::exclaimequal))
      return false;
    auto Holds = [&](unsigned Target) {
      return Tokens.is(Sign, tok::less, tok::greaterequal)
                 ? Target * 10 < *Bound
             : Tokens.is(Sign, tok::greater, tok::lessequal)
                 ? Target * 10 > *Bound
                 : Target * 10 == *Bound;
    };
    if (Holds(Old) != Holds(New))
      return false;
  }
  return true;
}

bool asksOutsideComments(const SourceFile &File) {
  return llvm::any_of(llvm::split(File.text(), '\n'), [](StringRef Line) {
    Line = Line.ltrim();
    return mayAskForTarget(Line) &&
           (!Line.consume_front("#") || Line.ltrim().starts_with("if") ||
            Line.ltrim().starts_with("elif") ||
            Line.ltrim().starts_with("define"));
  });
}

} // namespace cudamigrate::arch
