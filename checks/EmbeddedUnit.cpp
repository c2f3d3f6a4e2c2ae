#include "checks/EmbeddedUnit.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/prefilter/Words.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate {

/// Stands for what Python fills in. It may be any number of arguments.
static constexpr StringLiteral Hole = "__VA_ARGS__";

/// The size of the `$name` or `${name}` of string.Template that starts \p Rest.
static size_t placeholderSize(StringRef Rest) {
  if (!Rest.starts_with("$"))
    return 0;
  bool IsBraced = Rest.starts_with("${");
  size_t Name =
      Rest.drop_front(1 + IsBraced).take_while(cxx::isWordChar).size();
  return Name == 0 ? 0 : std::min(Rest.size(), 1 + Name + (IsBraced ? 2 : 0));
}

EmbeddedUnit::EmbeddedUnit(const build::SourceString &From)
    : IsCompiled(!From.Compiler.empty()), IsForHost(From.IsForHost) {
  SmallVector<StringRef> Headers;
  llvm::SplitString(catalog::ruleValue("source-prelude", From.Compiler),
                    Headers);
  // What is filled in may include and define things, as an unknown header may.
  if (!IsCompiled || llvm::any_of(From.Texts, [](const build::Word &Each) {
        return !Each.isKnown() || StringRef(Each.Text).contains('$');
      }))
    Headers.push_back("filled-in-by/python.h");
  for (StringRef Header : Headers)
    addUnspelled(("#include <" + Header + ">\n").str());
  for (const build::Word &Each : From.Texts) {
    add(Each);
    addUnspelled("\n");
  }
}

void EmbeddedUnit::addUnspelled(StringRef More) {
  Text += More;
  Bytes.resize(Text.size());
}

void EmbeddedUnit::add(const build::Word &Each) {
  for (const build::Word::Part &Part : Each.Parts) {
    if (!Part.IsKnown) {
      addUnspelled(Hole);
      continue;
    }
    StringRef Own =
        StringRef(Each.Text).slice(Part.InText.Begin, Part.InText.End);
    bool IsSpelled = Part.Spelled && Part.Spelled.Range.size() == Own.size();
    for (unsigned At = 0; At < Own.size(); ++At) {
      if (size_t Size = placeholderSize(Own.substr(At))) {
        addUnspelled(Hole);
        At += Size - 1;
        continue;
      }
      Text += Own[At];
      Bytes.push_back({IsSpelled ? Part.Spelled.File : nullptr,
                       Part.Spelled.Range.Begin + At, Each.Marks});
    }
  }
}

build::Origin EmbeddedUnit::originOf(ByteRange Range) const {
  if (Range.Begin >= Bytes.size())
    return {};
  const Byte &First = Bytes[Range.Begin];
  unsigned Size = 0;
  while (Size < Range.size() && Bytes[Range.Begin + Size].File == First.File &&
         Bytes[Range.Begin + Size].Offset == First.Offset + Size)
    ++Size;
  return {First.File, {First.Offset, First.Offset + Size}};
}

/// Whether Python fills in part of a condition around \p Offset.
static bool isBehindFilledCondition(const cxx::TokenStream &Tokens,
                                    unsigned Offset) {
  SmallVector<bool> IsFilled;
  for (const cxx::Directive &Line : Tokens.directives()) {
    if (Tokens[Line.Tokens.Begin].Range.Begin > Offset)
      break;
    if (Line.opensConditional())
      IsFilled.push_back(false);
    if (IsFilled.empty() || !(Line.opensConditional() || Line.endsArm()))
      continue;
    IsFilled.back() |= Tokens.text(Line.Tokens).contains(Hole);
    if (Line.Kind == cxx::DirectiveKind::Endif)
      IsFilled.pop_back();
  }
  return llvm::is_contained(IsFilled, true);
}

std::string EmbeddedUnit::doubtAbout(ByteRange Range,
                                     const cxx::TokenStream &Tokens) const {
  if (!IsCompiled)
    return "no call is known to compile this string";
  if (Bytes[Range.Begin].Marks & (build::Doubtful | build::SeemsOtherPlatform))
    return "a condition in Python that could not be evaluated may leave this "
           "string out";
  if (isBehindFilledCondition(Tokens, Range.Begin))
    return "Python fills in a condition around it";
  // PTX has braces around its operands, as in {%0, %1}.
  static const llvm::Regex Statement(R"(\{%[-+]? *(if|for|macro)[ (])");
  if (Statement.match(Text))
    return "the string is a template that may leave this line out";
  return {};
}

bool EmbeddedUnit::moveEdit(Edit &Change, StringRef UnitPath) const {
  // These mean the same in every kind of string and template.
  auto IsPlain = [](char C) {
    return cxx::isWordChar(C) ? C != '$' : StringRef(" :<>(),.&*-").contains(C);
  };
  build::Origin Where = originOf(Change.Range);
  if (Change.Path != UnitPath || !Where ||
      Where.Range.size() != Change.Range.size() ||
      !llvm::all_of(Change.Text, IsPlain) ||
      !llvm::all_of(Where.File->text(Where.Range), IsPlain))
    return false;
  Change.Path = Where.File->path();
  Change.Range = Where.Range;
  return true;
}

bool EmbeddedUnit::moveToModule(Finding &Found,
                                const cxx::TokenStream &Tokens) const {
  build::Origin Where = originOf(Found.Range);
  if (!Where)
    return false;
  std::string Doubt = doubtAbout(Found.Range, Tokens);
  if (!Doubt.empty() && Found.Doubt.empty())
    lowerByDoubt(Found, Doubt);
  if (Found.Repair &&
      (!Doubt.empty() || !llvm::all_of(Found.Repair->Edits, [&](Edit &Each) {
        return moveEdit(Each, Found.File->path()) &&
               Each.Path == Where.File->path();
      }))) {
    Found.ByHand = "the source is a Python string, which can take no header or "
                   "guard from a fix; change it there";
    Found.Repair.reset();
  }
  Found.File = Where.File;
  Found.Range = Where.Range;
  return true;
}

} // namespace cudamigrate
