#include "checks/build/dialects/shell/ShellTools.h"
#include "checks/build/dialects/shell/ShellArithmetic.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/build/ir/Patterns.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

using Values = ArrayRef<Value>;

namespace {
/// A command line cut into its options and its operands.
struct Invocation {
  Invocation(Values Args, StringRef WithValue) {
    for (size_t I = 0; I < Args.size(); ++I) {
      std::string Text = Args[I].text();
      if (Text.size() < 2 || Text[0] != '-') {
        Operands.push_back(Args[I]);
        continue;
      }
      for (size_t At = 1; At < Text.size(); ++At) {
        if (!WithValue.contains(Text[At])) {
          Flags += Text[At];
          continue;
        }
        if (At + 1 < Text.size())
          Settings.emplace_back(Text[At], Text.substr(At + 1));
        else if (I + 1 < Args.size())
          Settings.emplace_back(Text[At], Args[++I].text());
        break;
      }
    }
  }

  bool has(char Flag) const { return StringRef(Flags).contains(Flag); }
  bool hasOnly(StringRef Known) const {
    return StringRef(Flags).find_first_not_of(Known) == StringRef::npos;
  }
  std::string setting(char Option, StringRef Otherwise = "") const {
    for (const auto &[Name, Text] : Settings)
      if (Name == Option)
        return Text;
    return Otherwise.str();
  }

  std::string Flags;
  std::vector<std::pair<char, std::string>> Settings;
  std::vector<Value> Operands;
};

/// Nothing where the imitation ends.
using Lines = std::optional<std::vector<Value>>;
} // namespace

static Lines grep(Values Args, Values Input) {
  Invocation Call(Args, "em");
  if (Call.Operands.size() + !Call.setting('e').empty() != 1 ||
      !Call.hasOnly("oEPqcvixwF"))
    return std::nullopt;
  std::string Pattern =
      Call.Operands.empty() ? Call.setting('e') : Call.Operands[0].text();
  if (!Call.has('E') && !Call.has('P'))
    Pattern = extendedPattern(Pattern);
  if (Call.has('x'))
    Pattern = "^(" + Pattern + ")$";
  Value Regex = Value::of(Call.has('i') ? StringRef(Pattern).lower() : Pattern);
  std::vector<Value> Output;
  for (const Value &Line : Input) {
    Value Found =
        ops::searchAll({Call.has('i') ? ops::lower(Line) : Line, Regex});
    if (!ops::truthOf(Found))
      return std::nullopt;
    if (Call.has('o'))
      llvm::append_range(Output, Found.elements());
    else if (Found.isEmpty() == Call.has('v'))
      Output.push_back(Line);
  }
  if (Call.setting('m') == "1" && Output.size() > 1)
    Output.resize(1);
  if (Call.has('c'))
    return std::vector{Value::of(Twine(Output.size()))};
  return Output;
}

static Lines sed(Values Args, Values Input) {
  Invocation Call(Args, "e");
  std::string Script;
  for (const auto &Setting : Call.Settings)
    Script += Setting.second + ";";
  if (Call.Operands.size() != Script.empty() || !Call.hasOnly("nEr"))
    return std::nullopt;
  if (Script.empty())
    Script = Call.Operands[0].text();
  auto PatternOf = [&](StringRef Text) {
    return Value::of(Call.has('E') || Call.has('r') ? Text.str()
                                                    : extendedPattern(Text));
  };
  std::vector<Value> Output;
  for (auto [Number, Original] : llvm::enumerate(Input)) {
    Value Line = Original;
    for (StringRef Rest = Script; !(Rest = Rest.ltrim("; ")).empty();) {
      auto TakeUntil = [&](char End) {
        auto [Head, Tail] = Rest.split(End);
        Rest = Tail;
        return Head;
      };
      std::optional<bool> Applies = true;
      if (size_t Wanted = 0; !Rest.consumeInteger(10, Wanted))
        Applies = Wanted == Number + 1;
      else if (Rest.consume_front("/"))
        Applies = ops::truthOf(ops::matches({Line, PatternOf(TakeUntil('/'))}));
      StringRef Flags = "p";
      if (Rest.size() > 1 && Rest.consume_front("s")) {
        char Delimiter = Rest.front();
        Rest = Rest.drop_front();
        Value Pattern = PatternOf(TakeUntil(Delimiter));
        std::vector Operands{Line, Pattern, Value::of(TakeUntil(Delimiter))};
        Flags = TakeUntil(';');
        if (!Flags.contains('g'))
          Operands.emplace_back();
        if (Applies == true)
          Applies = ops::truthOf(ops::matches({Line, Pattern}));
        if (Applies == true)
          Line = ops::replaceRegex(Operands);
      } else if (!Rest.consume_front("p")) {
        return std::nullopt;
      }
      if (!Applies)
        return std::nullopt;
      if (*Applies && Flags.contains('p'))
        Output.push_back(Line);
    }
    if (!Call.has('n'))
      Output.push_back(Line);
  }
  return Output;
}

static Lines cut(Values Args, Values Input) {
  Invocation Call(Args, "dfcb");
  std::string Wanted = Call.setting('f', Call.setting('c', Call.setting('b')));
  bool ByField = !Call.setting('f').empty();
  Value Delimiter = Value::of(Call.setting('d', "\t"));
  std::vector<Value> Output;
  for (const Value &Line : Input) {
    Value Whole = ByField ? ops::split({Line, Delimiter}) : Line;
    Value Kept;
    for (StringRef Span : llvm::split(Wanted, ',')) {
      auto [From, To] = Span.split('-');
      int First = 1;
      if (!From.empty() && From.getAsInteger(10, First))
        return std::nullopt;
      Kept += ops::slice({Whole, Value::number(std::int64_t{First} - 1),
                          Value::of(Span.contains('-') ? To : From)});
    }
    Output.push_back(!ByField ? Kept
                     : Whole.Pieces.size() == 1
                         ? Line
                         : ops::joinList({Kept, Delimiter}));
  }
  return Output;
}

/// Follows programs of the form `/pattern/ { print $1 "." $2 }`.
static Lines awk(Values Args, Values Input) {
  Invocation Call(Args, "F");
  if (Call.Operands.size() != 1)
    return std::nullopt;
  std::string Script = Call.Operands[0].text();
  Matches Parts = searchPattern(
      R"(^ *(/([^/]*)/)? *\{ *print(( *(\$[0-9]|\$NF|"[^"]*"|,))+)[ ;]*\} *$)",
      Script, /*OnlyFirst=*/true);
  if (Parts.Found.empty())
    return std::nullopt;
  auto Group = [&](size_t I) {
    return StringRef(Script).slice(Parts.Found[0][I].Begin,
                                   Parts.Found[0][I].End);
  };
  std::string Separator = Call.setting('F', " ");
  std::vector<Value> Output;
  for (const Value &Line : Input) {
    if (!Group(2).empty() &&
        ops::truthOf(ops::matches({Line, Value::of(Group(2))})) != true)
      continue;
    Value Cut = Value::of("\n");
    Value Fields =
        Separator == " " ? ops::words({Line, Value::of(Blanks)})
        : Separator.size() == 1
            ? ops::split({Line, Value::of(Separator)})
            : ops::split(
                  {ops::replaceRegex({Line, Value::of(Separator), Cut}), Cut});
    Value &Printed = Output.emplace_back();
    for (StringRef Rest = Group(3); !(Rest = Rest.ltrim()).empty();) {
      std::int64_t Field = 0;
      if (Rest.consume_front(",")) {
        Printed += Value::of(" ");
      } else if (Rest.consume_front("\"")) {
        Printed += Value::of(Rest.split('"').first);
        Rest = Rest.split('"').second;
      } else if (Rest.consume_front("$NF") ||
                 (Rest.consume_front("$") && !Rest.consumeInteger(10, Field) &&
                  Field > 0)) {
        Printed += ops::index({Fields, Value::number(Field - 1), Value()});
      } else {
        Printed += Line;
      }
    }
  }
  return Output;
}

/// The bytes that \p Set, an operand of tr, stands for.
static std::optional<std::string> bytesOf(const Value &Set) {
  std::string Text =
      ops::replace({Set, Value::of("\\n"), Value::of("\n")}).text();
  if (Text == "[:upper:]" || Text == "[:lower:]")
    Text = Text == "[:upper:]" ? "A-Z" : "a-z";
  // Other classes, and repeats, are not followed.
  if (Text.size() > 2 && Text.find('[') != std::string::npos &&
      Text.find_first_of(":=*") != std::string::npos)
    return std::nullopt;
  std::string Bytes;
  for (StringRef Rest = Text; !Rest.empty();) {
    bool IsRange = Rest.size() > 2 && Rest[1] == '-';
    unsigned char First = Rest[0], Last = IsRange ? Rest[2] : Rest[0];
    if (Last < First)
      return std::nullopt;
    for (unsigned Byte = First; Byte <= Last; ++Byte)
      Bytes += char(Byte);
    Rest = Rest.drop_front(IsRange ? 3 : 1);
  }
  return Bytes;
}

static Lines tr(Values Args, Values Input) {
  Invocation Call(Args, "");
  if (Call.Operands.size() != (Call.has('d') ? 1 : 2) || !Call.hasOnly("d"))
    return std::nullopt;
  std::optional<std::string> From = bytesOf(Call.Operands[0]);
  std::optional<std::string> To =
      Call.has('d') ? "" : bytesOf(Call.Operands[1]);
  if (!From || !To)
    return std::nullopt;
  auto Translate = [&](const Piece &Each) {
    Value Result;
    size_t Kept = 0;
    for (auto [At, Byte] : llvm::enumerate(Each.Spelling)) {
      size_t I = From->rfind(Byte);
      if (I == std::string::npos)
        continue;
      if (Kept < At)
        Result += Value(Each.slice(Kept, At));
      if (!To->empty())
        Result += Value::of(Twine((*To)[std::min(I, To->size() - 1)]));
      Kept = At + 1;
    }
    if (Kept < Each.Spelling.size())
      Result += Value(Each.slice(Kept, Each.Spelling.size()));
    return Result;
  };
  return join(Input, Value::of("\n")).map(Translate).elements("\n");
}

static Lines takeLines(bool FromEnd, Values Args, Values Input) {
  Invocation Call(Args, "n");
  std::string Wanted = Call.setting('n', Call.Flags);
  size_t Count = 0;
  if (!Call.Operands.empty() || StringRef(Wanted).getAsInteger(10, Count))
    return std::nullopt;
  return (FromEnd ? Input.take_back(Count) : Input.take_front(Count)).vec();
}

static Lines sortLines(Values Args, Values Input) {
  Invocation Call(Args, "");
  if (!Call.hasOnly("Vnur") || !Call.Operands.empty())
    return std::nullopt;
  Value Sorted = Call.has('V') || Call.has('n')
                     ? ops::sort(Value::list(Input))
                     : ops::sort({Value::list(Input), Value::number(1)});
  return (Call.has('r') ? ops::reverse(Sorted) : Sorted).elements();
}

static Lines print(Values Args) {
  if (Args.empty())
    return std::nullopt;
  Value Template = ops::replace({Args[0], Value::of("\\n"), Value::of("\n")});
  size_t PerRound = std::max<size_t>(1, StringRef(Template.text()).count('%'));
  Value Output;
  Args = Args.drop_front();
  do {
    Values Round = Args.take_front(PerRound);
    Output += ops::format({Template, Value::of("%"), Value::list(Round)});
    Args = Args.drop_front(Round.size());
  } while (!Args.empty());
  return Output.elements("\n");
}

static Lines filter(StringRef Program, Values Args, Values Input) {
  if (Program == "grep")
    return grep(Args, Input);
  if (Program == "sed")
    return sed(Args, Input);
  if (Program == "cut")
    return cut(Args, Input);
  if (Program == "awk")
    return awk(Args, Input);
  if (Program == "tr")
    return tr(Args, Input);
  if (Program == "head" || Program == "tail")
    return takeLines(Program == "tail", Args, Input);
  if (Program == "sort")
    return sortLines(Args, Input);
  if (Program == "bc" && Input.size() == 1)
    return std::vector{ops::toText(calculate(Input))};
  return std::nullopt;
}

bool isTextTool(StringRef Program) {
  return isOneOf(Program,
                 {"echo",  "printf", "test",  "[",   "expr",  "true", ":",
                  "false", "grep",   "egrep", "sed", "cut",   "awk",  "tr",
                  "head",  "tail",   "sort",  "bc",  "which", "type"});
}

ToolResult runTextTool(StringRef Program, Values Args, const Value &Input) {
  Value Newline = Value::of("\n");
  if (isOneOf(Program, {"true", ":", "false"}))
    return {Value(), Value::truth(Program != "false")};
  if (Program == "test" || Program == "[")
    return {Value(),
            test(Program == "[" && !Args.empty() ? Args.drop_back() : Args)};
  if (Program == "which" && !Args.empty() &&
      suggests(Args[0].describe(), Convention::NvccProgram)) {
    bool IsNvcc = llvm::sys::path::filename(Args[0].text()) == "nvcc";
    Traits Unsure = IsNvcc ? 0 : Guessed;
    return {Args[0].marked(Args[0].isKnown() ? Unsure : 0),
            Value::truth(true).marked(Unsure)};
  }
  if (Program == "expr") {
    Value Result = calculate(join(Args, Value::of(" ")));
    return {ops::toText(Result) + Newline, Result};
  }
  if (Program == "echo") {
    if (!Args.empty() && isOneOf(Args[0].text(), {"-n", "-e"}))
      Args = Args.drop_front();
    return {ops::toText(join(Args, Value::of(" "))) + Newline,
            Value::truth(true)};
  }

  Lines Output;
  if (Program == "printf")
    Output = print(Args);
  else if (Input.isKnown() && llvm::all_of(Args, std::mem_fn(&Value::isKnown)))
    Output = filter(Program, Args, Input.elements("\n"));
  if (!Output)
    return {ops::undecided(Input), Value::unknown()};
  Value Succeeded = Value::truth(Program != "grep" || !Output->empty());
  if (Output->empty() || (Program == "grep" && Invocation(Args, "").has('q')))
    return {Value(), Succeeded};
  return {join(*Output, Newline) + Newline, Succeeded};
}

} // namespace cudamigrate::build
