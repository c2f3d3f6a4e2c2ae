#include "checks/build/dialects/Flow.h"
#include "checks/build/dialects/Holders.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/UnreadUses.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/build/ir/VariableNames.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

StringRef spellingOfCarrier(StringRef Carrier) {
  StringRef Word = Carrier.split('(').first;
  return !Word.empty() && !llvm::isDigit(Word[0]) &&
                 llvm::all_of(Word, isIdentifierByte)
             ? Word
             : "";
}

static StringRef lastComponent(StringRef Name) {
  return plainName(Name).substr(plainName(Name).rfind('.') + 1);
}

/// The variable or the property that \p Name stands for; empty if it is
/// computed.
static std::string nameIn(const Node &Name) {
  if (Name.Does == Op::Concat && !Name.Args.empty() &&
      StringRef(Name.Args[0].spelling()).starts_with("@property"))
    return Name.Args.back().spelling();
  if (Name.Function == ops::strip)
    return StringRef(nameIn(Name.Args[0])).trim().str();
  return lastComponent(Name.spelling()).str();
}

/// Whether \p Code is a constant that cannot tell one number from another.
static bool isBlindToNumbers(const Node &Code) {
  if (Code.Function == ops::orElse)
    return isBlindToNumbers(Code.Args[1]);
  if (Code.Does != Op::Literal)
    return Code.Does != Op::Variable && Code.Does != Op::Call &&
           llvm::all_of(Code.Args, isBlindToNumbers);
  std::string Text = Code.spelling();
  for (size_t At = 0; At < Text.size(); ++At)
    if (StringRef(Text).substr(At).starts_with("0-9"))
      At += 2;
    else if (llvm::isDigit(Text[At]))
      return false;
  return Code.Constant.isKnown() || Code.Constant.is(Piece::Break);
}

namespace {
class FlowFollower {
public:
  FlowFollower(const SourceFile &File, Language Lang, ArrayRef<Origin> Spelled,
               Carriers &Known, const TextChange &What)
      : File(File), Lang(Lang), Spelled(Spelled), Known(Known), What(What) {}

  bool IsUnderstood = true;

  /// Whether the value of \p Code may hold the text.
  bool carries(const Node &Code) {
    ArrayRef<Node> Args = Code.Args;
    switch (Code.Does) {
    case Op::Literal:
      return llvm::any_of(Code.Constant.Pieces, [&](const Piece &Each) {
        return llvm::any_of(Spelled, [&](Origin Place) {
          return Each.From.File == Place.File &&
                 Each.From.Range.contains(Place.Range.Begin);
        });
      });
    case Op::Variable:
      return reads(Args[0]);
    case Op::Assign:
    case Op::Default:
    case Op::Append:
      IsUnderstood &= !nameIn(Args[0]).empty() || !carries(Args[0]);
      assign(nameIn(Args[0]), anyCarries(Args.drop_front()));
      return false;
    case Op::Apply:
      return applies(Code);
    case Op::If:
    case Op::While:
      carries(Args[0]);
      return anyCarries(Args.drop_front());
    case Op::Block:
      anyCarries(Args.drop_back(!Args.empty()));
      return !Args.empty() && carries(Args.back());
    case Op::For:
      return loops(Code);
    case Op::Function:
      define(Code);
      return false;
    case Op::Return:
      if (anyCarries(Args))
        Known.insert(Function + "(");
      return false;
    case Op::Call:
      return calls(Code);
    case Op::Run:
      return runs(Code);
    case Op::Pipe:
      if (!carries(Args[0]))
        return carries(Args[1]);
      IsUnderstood &= isOneOf(Args[1].Name, {"tr", "sort", "uniq", "xargs"});
      return true;
    case Op::MakeText:
      if (carries(Args[0]))
        assign(assignedBy(Args[0]), true);
      return false;
    case Op::Capture:
      // Make's $(shell) may compute anything of the text.
      if (!Args.empty() && Args[0].Does == Op::ShellText)
        return refuse(anyCarries(Args) && Lang == Language::Make);
      return anyCarries(Args);
    case Op::Concat:
    case Op::Item:
    case Op::Marked:
    case Op::Fields:
    case Op::Glob:
    case Op::Lazy:
    case Op::And:
    case Op::Or:
    case Op::Print:
    case Op::ShellText:
      return anyCarries(Args);
    case Op::Defined:
    case Op::Dereference:
    case Op::Abort:
    case Op::AtEnd:
    case Op::Scope:
    case Op::Setting:
    case Op::Requirement:
    case Op::Target:
    case Op::Property:
      anyCarries(Args);
      return false;
    default:
      return refuse(anyCarries(Args));
    }
  }

private:
  /// Whether \p Code cannot tell the old text from the new one.
  bool isBlind(const Node &Code) const {
    return !What.HasOtherLetters
               ? isBlindToNumbers(Code)
               : Code.Does == Op::Literal && Code.spelling().empty() &&
                     Code.Constant.isKnown();
  }

  /// Whether a filter that drops what fits \p Pattern keeps the new text.
  bool sparesAdded(const Node &Pattern) const {
    if (What.HasOtherLetters)
      return false;
    if (What.Added.empty())
      return true;
    if (Pattern.Does == Op::Variable || Pattern.Does == Op::Call)
      return !File.text().contains(What.Added);
    if (Pattern.Does != Op::Literal)
      return llvm::all_of(Pattern.Args,
                          [&](const Node &Each) { return sparesAdded(Each); });
    // A lone digit is part of a wildcard or a regular expression.
    static const llvm::Regex LoneDigit("(^|[^0-9])[0-9]($|[^0-9])");
    std::string Text = Pattern.spelling();
    llvm::erase(Text, '.');
    return !StringRef(Text).contains(What.Added) && !LoneDigit.match(Text);
  }

  bool refuse(bool Carries) {
    IsUnderstood &= !Carries;
    return false;
  }

  bool anyCarries(ArrayRef<Node> Args) {
    return llvm::count_if(Args,
                          [&](const Node &Each) { return carries(Each); });
  }

  bool isCarrier(const std::string &Name) const {
    for (const auto &[Local, Carries] : llvm::reverse(Locals))
      if (Local == Name)
        return Carries || (!isMadeUp(Name) && Known.contains(Name));
    return Known.contains(Name);
  }

  bool reads(const Node &Name) {
    if (std::string Plain = nameIn(Name); !Plain.empty())
      return isCarrier(Plain);
    refuse(carries(Name));
    // A computed name may be any that has its spelled parts.
    std::vector<std::string> Parts;
    for (const Node &Each : Name.Args)
      if (Each.spelling().size() > 1)
        Parts.push_back(Each.spelling());
    return !Parts.empty() && llvm::any_of(Known, [&](StringRef Carrier) {
      return llvm::all_of(
          Parts, [&](StringRef Part) { return Carrier.contains(Part); });
    });
  }

  void assign(const std::string &Name, bool Carries) {
    // A reader sets a variable of its own just before it reads it.
    if (isMadeUp(Name))
      Locals.emplace_back(Name, Carries);
    if (!Carries || isMadeUp(Name))
      return;
    IsUnderstood &= !Name.empty();
    Known.insert(Name);
    // CMake gives each target the property of that name.
    if (StringRef Property = Name;
        Property.consume_front("CMAKE_") && Property.ends_with("ARCHITECTURES"))
      Known.insert(Property.str());
  }

  /// The variable of `$(eval NAME += ...)`; empty for any other text.
  static std::string assignedBy(const Node &Text) {
    std::string Start =
        (Text.Does == Op::Concat && !Text.Args.empty() ? Text.Args[0] : Text)
            .spelling();
    StringRef Name = StringRef(Start).take_while(isIdentifierByte);
    return startsAssignment(StringRef(Start).drop_front(Name.size()))
               ? Name.str()
               : "";
  }

  bool applies(const Node &Code) {
    SmallVector<bool, 4> Carrying;
    for (const Node &Each : Code.Args)
      Carrying.push_back(carries(Each));
    if (!llvm::is_contained(Carrying, true))
      return false;
    auto Is = [&](std::initializer_list<Operation *> Some) {
      return llvm::is_contained(Some, Code.Function);
    };
    ArrayRef<Node> Args = Code.Args;
    if (Is({ops::negate, ops::isFilled, ops::cmakeTruth}))
      return false;
    // These may take letters from a word.
    if (What.HasOtherLetters &&
        (Is({ops::slice}) || (Is({ops::split}) && Args.size() > 1 &&
                              llvm::any_of(Args[1].spelling(), [](char Each) {
                                return isIdentifierByte(Each) || Each == '-';
                              }))))
      return refuse(true);
    if (Is({ops::orElse, ops::strip, ops::lower, ops::upper, ops::toNumber,
            ops::toText, ops::format, ops::split, ops::words, ops::joinList,
            ops::insert, ops::extend, ops::unique, ops::sort, ops::reverse,
            ops::entries, ops::values, ops::withEntry, ops::unpack}) ||
        (Is({ops::arithmetic}) && Args[1].spelling() == "+") ||
        (Is({ops::index, ops::slice, ops::removeAt}) && !Carrying[1]) ||
        (Is({ops::keepIf}) && !Carrying[1] && Args[3].spelling() == "0" &&
         sparesAdded(Args[1])) ||
        (Is({ops::replace, ops::replaceRegex, ops::substitute, ops::removeAffix,
             ops::keepIf, ops::search}) &&
         isBlind(Args[1])))
      return true;
    if (Is({ops::equal, ops::contains, ops::matches, ops::fits, ops::compare}))
      return refuse(!isBlind(Args.front()) && !isBlind(Args.back()));
    // A method that is not known is a call, whose words are judged as any.
    return (Is({ops::undecided}) && Args[0].Does == Op::Call &&
            !Carrying.back()) ||
           refuse(true);
  }

  bool loops(const Node &Loop) {
    bool Carries = carries(Loop.Args[0]);
    // Make's $(call) binds numbers, which the variable that it expands reads.
    if (Carries && !Loop.Names.empty() && Loop.Names[0] == "0")
      for (auto [Name, Given] :
           llvm::zip(Loop.Names, Loop.Args[0].Args[0].Args))
        if (carries(Given))
          Known.insert(Name);
    size_t Outer = Locals.size();
    for (const std::string &Name : Loop.Names)
      Locals.emplace_back(Name, Carries);
    Carries = carries(Loop.Args[1]);
    Locals.resize(Outer);
    return Carries;
  }

  void define(const Node &Defined) {
    std::string Start = Defined.Name + "(";
    auto Given = Known.upper_bound(Start);
    bool GetsAny = Given != Known.end() && StringRef(*Given).starts_with(Start);
    size_t Outer = Locals.size();
    for (const char *All : {"*", "ARGN", "ARGV"})
      Locals.emplace_back(All, GetsAny);
    // In Rust it is a keyword. Python's reader leaves the object out.
    bool HasSelf = Lang == Language::CargoBuild && !Defined.Names.empty() &&
                   Defined.Names[0] == "self";
    bool HasDefault = anyCarries(ArrayRef(Defined.Args).drop_front());
    for (auto [Position, Name] : llvm::enumerate(Defined.Names))
      Locals.emplace_back(
          StringRef(Name).ltrim('*'),
          HasDefault || (GetsAny && Name.starts_with('*')) ||
              Known.contains(Start + "*") || Known.contains(Start + Name) ||
              Known.contains(Start + std::to_string(Position - HasSelf)));
    std::string Around = std::exchange(Function, Defined.Name);
    if (carries(Defined.Args[0]))
      Known.insert(Start);
    Function = Around;
    Locals.resize(Outer);
  }

  /// Notes which of \p Args carry the text into the function \p Name.
  bool passes(StringRef Name, ArrayRef<Node> Args) {
    bool Carries = false, IsInPlace = true;
    for (auto [Position, Each] : llvm::enumerate(Args)) {
      IsInPlace &= Each.Does == Op::Item || Each.Does == Op::Literal;
      if (!carries(Each))
        continue;
      Carries = true;
      Known.insert((lastComponent(Name) + "(").str() +
                   (!IsInPlace             ? "*"
                    : Each.Args.size() > 1 ? Each.Args[1].spelling()
                                           : std::to_string(Position)));
    }
    return Carries;
  }

  bool calls(const Node &Call) {
    bool Carries = passes(Call.Name, Call.Args);
    return (Carries && Call.IfUndefined == Fallback::FirstArgument) ||
           Known.contains((lastComponent(Call.Name) + "(").str());
  }

  bool runs(const Node &Line) {
    if (isOneOf(Line.Name, {"echo", "printf"}))
      return anyCarries(Line.Args);
    if (!Line.Args.empty() && isOneOf(Line.Args[0].spelling(), {"test", "["}))
      return refuse(anyCarries(Line.Args) &&
                    llvm::count_if(Line.Args, [&](const Node &Each) {
                      return !isBlind(Each);
                    }) > 1);
    if (spellingOfCarrier(Line.Name).empty() || Line.Args.empty()) {
      anyCarries(Line.Args);
      return false;
    }
    passes(Line.Name, ArrayRef(Line.Args).drop_front());
    return Known.contains(Line.Name + "(");
  }

  const SourceFile &File;
  Language Lang;
  ArrayRef<Origin> Spelled;
  Carriers &Known;
  const TextChange &What;
  /// The variables of loops and functions, each with whether it has the text.
  std::vector<std::pair<std::string, bool>> Locals;
  std::string Function;
};
} // namespace

bool followFlow(const Program &Code, const SourceFile &File, Language Lang,
                ArrayRef<Origin> Spelled, Carriers &Known,
                const TextChange &What) {
  bool IsUnderstood = Code.Problem.empty();
  for (size_t Before = SIZE_MAX;
       IsUnderstood && std::exchange(Before, Known.size()) != Known.size();) {
    FlowFollower Follower(File, Lang, Spelled, Known, What);
    Follower.carries(Code.Body);
    IsUnderstood = Follower.IsUnderstood;
  }
  if (Lang != Language::CMake && Lang != Language::Make &&
      Lang != Language::Shell)
    return IsUnderstood;
  return IsUnderstood && llvm::all_of(Known, [&](StringRef Each) {
           return Each.empty() || spellingOfCarrier(Each) != Each ||
                  areAllUsesRead(Code.Places, File, Lang, Each);
         });
}

} // namespace cudamigrate::build
