#include "checks/build/ir/ArchitectureNames.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/build/ir/Patterns.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace cudamigrate::build::ops {

Value undecided(ArrayRef<Value> Args) {
  for (const Value &Each : Args)
    for (const Piece &Part : Each.Pieces)
      if (Part.isUnknown()) {
        Value Result = Value::unknown();
        Result.Pieces[0].Spelling = Part.Spelling;
        return Result;
      }
  return Value::unknown();
}

Value orElse(ArrayRef<Value> Args) {
  bool IsAbsent = Args[0].is(Piece::Missing) || Args[0].is(Piece::Unset);
  return Args[IsAbsent && !Args[1].is(Piece::Unknown)];
}

Value cutShort(const Limit &Reached) {
  return Value::unknown(Reached.reason()).marked(CutShort | Doubtful);
}

std::optional<bool> truthOf(const Value &Condition) {
  if (Condition.is(Piece::Number))
    return Condition.Pieces[0].Spelling != "0";
  bool IsOpen = false;
  for (const Piece &Each : Condition.Pieces) {
    if (Each.Is == Piece::Given || Each.Is == Piece::Item ||
        (Each.isText() && !Each.isEmpty()))
      return true;
    IsOpen |= !Each.isEmpty();
  }
  return IsOpen ? std::nullopt : std::optional(false);
}

Value negate(ArrayRef<Value> Args) {
  std::optional<bool> Holds = truthOf(Args[0]);
  return Holds ? Value::truth(!*Holds) : undecided(Args);
}

Value isFilled(ArrayRef<Value> Args) {
  std::optional<bool> Holds = truthOf(toText(Args).trimmed());
  return Holds ? Value::truth(*Holds) : undecided(Args);
}

Value cmakeTruth(ArrayRef<Value> Args) {
  if (Args[0].marks() & FilledByTool)
    return Value::choice(
        {Value::truth(true), Value::truth(false).marked(Doubtful)});
  if (!Args[0].isKnown())
    return isFilled(Args);
  std::string Text = Args[0].text();
  return Value::truth(
      !isOneOf(StringRef(Text).lower(),
               {"", "0", "off", "no", "false", "n", "ignore"}) &&
      Text != "NOTFOUND" && !Text.ends_with("-NOTFOUND"));
}

/// What a comparison of the unknown \p Name with a release is worth.
static Traits traitsOfVersion(StringRef Name) {
  if (!suggests(Name, Convention::OtherVersion))
    return Doubtful;
  return catalog::ruleLists("other-tool-version", Name.trim("${}"))
             ? 0
             : Traits{Guessed};
}

/// The result of comparing something unknown. If the other side looks like a
/// release or an architecture, the condition is more than a plain switch.
static Value undecidedComparison(const Value &A, const Value &B) {
  Value Result = undecided({A, B});
  for (const Value *Side : {&A, &B})
    for (const Value &Each : Side->elements(" ;|"))
      if (looksLikeReleaseOrArchitecture(Each.text()))
        return Result.marked(traitsOfVersion(Result.Pieces[0].Spelling));
  return Result;
}

using Version = SmallVector<std::int64_t, 3>;

static std::optional<Version> versionOf(const Value &Spelled) {
  std::string Text = Spelled.has(Piece::Item)
                         ? join(Spelled.elements(), Value::of(".")).text()
                         : Spelled.text();
  if (StringRef(Text).contains(UnknownByte))
    return std::nullopt;
  Version Parts;
  StringRef Rest = StringRef(Text).trim();
  std::int64_t Part = 0;
  while (!Rest.consumeInteger(10, Part)) {
    Parts.push_back(Part);
    if (!Rest.consume_front("."))
      break;
  }
  // CMake takes an empty version for zero.
  if (Parts.empty() && !Text.empty())
    return std::nullopt;
  return Parts;
}

/// Whether \p Toolkit is a version such as 13.0 and \p Other is written in
/// another style, such as 130, cu130 or 13000. Then we guessed its form wrong.
static bool differInStyle(const Value &Toolkit, const Value &Other) {
  std::string Ours = Toolkit.text(), Theirs = Other.text();
  return (Toolkit.marks() & FromToolkit) && StringRef(Ours).contains('.') &&
         !StringRef(Ours).contains(' ') && !StringRef(Theirs).contains('.') &&
         llvm::count_if(Theirs, llvm::isDigit) >= 3;
}

Value equal(ArrayRef<Value> Args) {
  const Value &A = Args[0], &B = Args[1];
  if (A.has(Piece::Item) && B.has(Piece::Item))
    return compare({A, Value::of("=="), B});
  if (A.isEmpty() || B.isEmpty())
    return negate(toText(A.isEmpty() ? B : A));
  if (!A.isKnown() || !B.isKnown() || differInStyle(A, B) ||
      differInStyle(B, A))
    return undecidedComparison(A, B);
  std::string Left = A.text(), Right = B.text();
  // The update number of the toolkit is not known.
  if ((A.marks() & FromToolkit) && StringRef(Left).contains('.') &&
      StringRef(Right).starts_with(Left + "."))
    return Value::unknown();
  return Value::truth(Left == Right);
}

Value compare(ArrayRef<Value> Args) {
  std::optional<Version> A = versionOf(Args[0]), B = versionOf(Args[2]);
  if (!A || !B || differInStyle(Args[0], Args[2]) ||
      differInStyle(Args[2], Args[0]))
    return undecidedComparison(Args[0], Args[2]);
  size_t Size = std::max(A->size(), B->size());
  A->resize(Size);
  B->resize(Size);
  std::string Relation = Args[1].text();
  if (Relation == "!=")
    return Value::truth(*A != *B);
  char Actual = *A == *B ? '=' : *A < *B ? '<' : '>';
  return Value::truth(StringRef(Relation).contains(Actual));
}

Value precedes(ArrayRef<Value> Args) {
  return Args[0].isKnown() && Args[1].isKnown()
             ? Value::truth(Args[0].text() < Args[1].text())
             : undecidedComparison(Args[0], Args[1]);
}

Value contains(ArrayRef<Value> Args) {
  const Value &Whole = Args[0], &Part = Args[1];
  if (!Whole.has(Piece::Item)) {
    if (Part.isKnown() && StringRef(Whole.text()).contains(Part.text()))
      return Value::truth(true);
    return Whole.isEmpty() || (Whole.isKnown() && Part.isKnown())
               ? Value::truth(false)
               : undecidedComparison(Whole, Part);
  }
  bool IsOpen = false;
  for (const Piece &Each : Whole.Pieces) {
    if (Each.isEmpty())
      continue;
    Value Element = Each.Is == Piece::Item
                        ? Each.nested(Each.Nested->size() - 1)
                        : Value(Each);
    std::optional<bool> Same = truthOf(equal({Element, Part}));
    if (Same.value_or(false))
      return Value::truth(true).marked(Element.marks());
    IsOpen |= !Same;
  }
  return IsOpen ? undecidedComparison(Whole, Part) : Value::truth(false);
}

Value matches(ArrayRef<Value> Args) {
  if (Args[0].isKnown() && Args[1].isKnown()) {
    Matches All = searchPattern(Args[1].text(), Args[0].text(), true);
    if (All.Search == Matches::TooCostly)
      return cutShort(limits::Comparisons);
    if (All.Search == Matches::Complete)
      return Value::truth(!All.Found.empty());
  }
  Value Result = undecidedComparison(Args[0], Args[1]);
  // A known text that met a pattern beyond us may well have been filtered out.
  return Args[0].isKnown() ? Result.marked(Doubtful) : Result;
}

Value fits(ArrayRef<Value> Args) {
  if (Args[1].text() == "*")
    return Value::truth(true);
  if (Args[1].text().find_first_of("*?[") == std::string::npos)
    return equal(Args);
  if (!Args[0].isKnown() || !Args[1].isKnown() ||
      differInStyle(Args[0], Args[1]))
    return undecidedComparison(Args[0], Args[1]);
  std::string Text = Args[0].text(), Pattern = Args[1].text();
  // 13.0.* is meant to fit the release 13.0.
  return Value::truth(matchesWildcard(Pattern, Text) ||
                      ((Args[0].marks() & FromToolkit) &&
                       StringRef(Text).contains('.') &&
                       matchesWildcard(Pattern, Text + ".0")));
}

static std::optional<std::int64_t> calculate(std::int64_t A, StringRef Sign,
                                             std::int64_t B) {
  if (Sign == "+")
    return llvm::checkedAdd(A, B);
  if (Sign == "-")
    return llvm::checkedSub(A, B);
  if (Sign == "*")
    return llvm::checkedMul(A, B);
  if (B <= 0 || !isOneOf(Sign, {"/", "//", "%"}))
    return std::nullopt;
  return Sign == "%" ? A % B : A / B;
}

Value arithmetic(ArrayRef<Value> Args) {
  const Value &A = Args[0], &B = Args[2];
  std::string Sign = Args[1].text();
  if (!A.is(Piece::Number) && !B.is(Piece::Number)) {
    if (Sign == "+")
      return A + B;
    if (Sign == "/") // Paths.
      return A + Value::of("/") + B;
  }
  if (Sign == "%" && !A.is(Piece::Number) && A.isKnown())
    return format({A, Args[1], B.has(Piece::Item) ? B : Value::item(B)});
  if (A.integer() && B.integer())
    if (auto Result = calculate(*A.integer(), Sign, *B.integer()))
      return Value::number(*Result, A.origin()).marked(A.marks() | B.marks());
  return undecided(Args);
}

} // namespace cudamigrate::build::ops
