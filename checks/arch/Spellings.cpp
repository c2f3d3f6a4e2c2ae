#include "checks/arch/Spellings.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/model/ToolArguments.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Gpus.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::arch {

using build::Origin;
using build::Word;
using Syntax = Mention::Syntax;

/// As in `cmake -DA=1`, `cmake_args=["-DA=1"]` and `pip -C cmake.args=-DA=1`:
/// the name by which \p Token seems to go to CMake; or empty.
static StringRef nameOfCMake(const build::Command &In, const Word &Token) {
  if (In.Shape == build::Form::Target ||
      Token.Holds == catalog::Content::Options)
    return "";
  for (StringRef Name : {StringRef(In.Name), StringRef(Token.Key),
                         StringRef(Token.Text).split("-D").first})
    if (suggests(Name, Convention::CMakeProgram))
      return Name;
  return "";
}

/// Whether a -D in \p Token goes to a compiler, to which it defines a macro.
static bool definesMacro(const build::Command &In, const Word &Token) {
  return In.Shape == build::Form::Target || !In.Sources.empty() ||
         In.Program != build::Tool::Unknown ||
         Token.Holds == catalog::Content::Options ||
         (catalog::ruleLists("compiler-flags", Token.Key) &&
          !isBorrowed(In, Token.Key));
}

size_t prefixSize(StringRef Text) {
  for (StringRef Prefix : {"sm_", "compute_", "lto_"})
    if (Text.starts_with(Prefix))
      return Prefix.size();
  return 0;
}

/// From the start of \p First to the end of \p Last, if nothing but quoting
/// lies between the two.
static Origin span(Origin First, Origin Last) {
  if (!First || First.File != Last.File || First.Range.End > Last.Range.Begin ||
      !First.File->text({First.Range.End, Last.Range.Begin})
           .trim(" \t\r\n\\\"',;")
           .empty())
    return {};
  return {First.File, {First.Range.Begin, Last.Range.End}};
}

/// All that is spelled of \p Whole, if that is in one line.
static Origin extent(const Word &Whole) {
  Origin First = Whole.origin(0, 1), Last = Whole.origin(Whole.Text.size() - 1);
  if (!First || First.File != Last.File || First.Range.Begin > Last.Range.Begin)
    return {};
  ByteRange Range{First.Range.Begin, Last.Range.End};
  return First.File->text(Range).contains('\n') ? Origin()
                                                : Origin{First.File, Range};
}

void Collector::startCommand(const build::Command &Next) {
  Reaches = &Next;
  OpenList.reset();
  if (!Next.ContinuesPrevious)
    Flag.reset();
}

void Collector::add(const Word &Argument) {
  if (Argument.Key != ListKey)
    KeyHolds = listNamed(Argument.Key);
  if (KeyHolds)
    addList(Argument, *KeyHolds);
  if (Reaches && Reaches->Shape == build::Form::Setting)
    addSwitch(Argument.Key, Argument, Argument);
  if (Argument.Key != ListKey || !Reaches ||
      Reaches->Shape != build::Form::Setting)
    OpenList.reset();
  ListKey = Argument.Key;
  StringRef Text = Argument.Text;
  if (!OpenList && !Text.contains('=') && !Text.contains('-') &&
      !(Flag && Text.contains('_')))
    return Flag.reset();
  auto AddToken = [this](const Word &Token) {
    if (!addFlag(Token))
      addAssignment(Token);
  };
  if (Text.find_first_of(build::Blanks) == StringRef::npos)
    return AddToken(Argument);
  llvm::for_each(Argument.split(build::Blanks), AddToken);
}

bool Collector::addList(const Word &List, const ListKind &Kind) {
  Syntax In = Kind.In;
  bool HasPairs = Kind.HasPairs || StringRef(List.Text).contains(':');
  size_t Before = Found.size();
  // ExternalProject_Add turns its LIST_SEPARATOR into a semicolon.
  bool HasOwnSeparator = In == Syntax::CMakeList &&
                         List.Text.find_first_of("|^") != std::string::npos;
  for (const Word &Item : List.split(HasOwnSeparator ? " ;\"'|^"
                                     : HasPairs      ? " ;\"'"
                                                     : " \t\n;,\"'\\"))
    if (prefixSize(Item.Text))
      addNames(Item, In, extent(Item));
    else if (!addGpuName(Item))
      addItem(Item, In);
  if (HasOwnSeparator)
    for (Mention &Each : llvm::drop_begin(Found, Before))
      Each.ByHand = "the list has a separator of its own; change it by hand";
  doubt(Before, Kind.Doubt);
  restOn(Before, Kind.Guess);
  return Found.size() > Before;
}

void Collector::doubt(size_t First, StringRef Why) {
  for (Mention &Each : llvm::drop_begin(Found, First))
    if (!Why.empty() && !(Each.Marks & build::Doubtful)) {
      Each.Marks |= build::Doubtful;
      Each.Doubt = Why;
    }
}

void Collector::restOn(size_t First, StringRef Guess) {
  if (Guess.empty())
    return;
  for (Mention &Each : llvm::drop_begin(Found, First)) {
    if (Each.ListGuess.empty())
      Each.ListGuess = Guess;
    if (Trace *Reasons = Opts.traceOf(*Each.Number.File, Each.Number.Range))
      Reasons->note(Trace::Topic::Guess, Guess);
  }
}

void Collector::record(Architecture Target, const Word &Spelled, Syntax In,
                       Origin Item, bool GivesPtx, bool GivesCode) {
  Origin Number = Spelled.origin();
  bool IsComputed = !Number;
  // What nvcc itself lists is no request of the build's.
  if (IsComputed && Reaches && !Spelled.has(build::FromToolkit))
    Number = Reaches->Where;
  if (Number)
    Found.push_back(
        {Target,
         In,
         Number,
         Item,
         Spelled.Marks,
         GivesPtx,
         Reaches,
         GivesCode,
         IsComputed ? "the number is computed; change what yields it" : "",
         {}});
}

/// Each sm_75, compute_75 and lto_75 in \p Whole.
void Collector::addNames(const Word &Whole, Syntax In, Origin Item) {
  StringRef Text = Whole.Text;
  size_t Code = Text.find(",code=");
  for (size_t At = 0; At < Text.size(); ++At) {
    size_t Begin = At + prefixSize(Text.substr(At));
    if (Begin == At || (At && build::isIdentifierByte(Text[At - 1])))
      continue;
    StringRef Name = Text.substr(Begin).take_while([](char C) {
      return build::isIdentifierByte(C) || C == '$' || C == '.';
    });
    std::optional<Architecture> Target = Architecture::parse(Name);
    if (!Target || Target->Number < 10)
      continue;
    size_t End = Begin + Name.size();
    StringRef Prefix = Text.slice(At, Begin);
    record(*Target, Whole.slice(Begin, End), In,
           Whole.isVerbatim(At, End) ? Item : Origin(),
           Prefix == "compute_" && In != Syntax::SoleFlag &&
               (Code < At || Text.size() == End - At),
           /*GivesCode=*/Prefix == "sm_");
  }
}

/// 75, 90a-real, 7.5+PTX or Turing.
void Collector::addItem(const Word &Item, Syntax In) {
  StringRef Name = Item.Text;
  bool GivesCode = !Name.ends_with("-virtual");
  bool GivesPtx = Name.consume_back("+PTX") || Name.consume_back("-virtual") ||
                  (!Name.consume_back("-real") && In == Syntax::CMakeList);
  Name = Name.split('(').first;
  Word Spelled = Item.slice(0, Name.size());
  addToolList(Spelled);
  for (Architecture Member : catalog::architecturesOfFamily(Name))
    record(Member, Spelled, In, {}, /*GivesPtx=*/true, GivesCode);
  std::string Digits = Name.str();
  if (size_t Dot = Digits.find('.'); Dot != std::string::npos) {
    if (Name.substr(Dot + 1).take_while(llvm::isDigit).size() != 1)
      return;
    Digits.erase(Dot, 1);
  }
  std::optional<Architecture> Target = Architecture::parse(Digits);
  // A list that we know only by its name may hold other numbers.
  if (Target && Target->Number >= 10 &&
      (In != Syntax::OtherList || catalog::findGpuGeneration(Target->Number)))
    record(*Target, Spelled, In, {}, GivesPtx, GivesCode);
}

void Collector::recordByHand(Architecture Target, const Word &Spelled,
                             StringRef ByHand) {
  size_t Before = Found.size();
  record(Target, Spelled, Syntax::OtherList, {}, /*GivesPtx=*/false,
         /*GivesCode=*/true);
  if (Found.size() > Before)
    Found.back().ByHand = ByHand;
}

/// The target of a family's name followed by its number.
static std::optional<Architecture> gpuNamed(StringRef Name) {
  StringRef Family = Name.take_while(llvm::isAlpha);
  auto Target = Architecture::parse(Name.substr(Family.size()));
  if (Family.empty() || !Target ||
      !Family.equals_insensitive(catalog::gpuFamily(Target->Number)))
    return std::nullopt;
  return Target;
}

static constexpr StringLiteral ChooseGpu =
    "Kokkos builds for one GPU; name the one that you will run on";

bool Collector::addGpuName(const Word &Item) {
  std::optional<Architecture> Target = gpuNamed(Item.Text);
  if (Target)
    recordByHand(*Target, Item, ChooseGpu);
  return Target.has_value();
}

void Collector::addSwitch(StringRef Name, const Word &Held, const Word &Place) {
  if (!catalog::ruleLists("architecture-switch", Name) ||
      !llvm::is_contained({"on", "1", "true", "yes", "y"},
                          StringRef(Held.Text).trim("\"'").lower()))
    return;
  if (std::optional<Architecture> Target =
          gpuNamed(Name.split("_ARCH_").second))
    recordByHand(*Target, Place, ChooseGpu);
}

/// The HPC SDK's -gpu=cc70,cc80,managed and -ta=tesla:cc70.
void Collector::addSuboptions(const Word &Token) {
  for (const Word &Part : Token.split("=:,\"'"))
    if (StringRef Name = Part.Text;
        Name.consume_front("cc") || Name.consume_front("sm_"))
      if (auto Target = Architecture::parse(Name);
          Target && catalog::findGpuGeneration(Target->Number))
        recordByHand(*Target, Part,
                     "the HPC SDK brings toolkits of its own, which no guard "
                     "can ask; remove the target, or keep to an older toolkit");
}

/// A list that FindCUDA keeps itself, such as Common.
void Collector::addToolList(const Word &Item) {
  if (!Reaches || !(catalog::ruleLists("has-own-lists", Reaches->Name) ||
                    catalog::ruleLists("has-own-lists", Item.Key)))
    return;
  size_t Before = Found.size();
  for (StringRef Number :
       llvm::split(catalog::ruleValue("own-list", Item.Text), ' '))
    if (std::optional<Architecture> Target = Architecture::parse(Number))
      recordByHand(*Target, Item, "list the architectures instead");
  doubt(Before, "what '" + Item.Text +
                    "' stands for depends on the release of CMake" +
                    (Item.Text == "Auto" ? " and on the machine's GPU" : ""));
}

static std::optional<Syntax> flagNamed(StringRef Name) {
  StringRef Takes = catalog::ruleValue("architecture-flag", Name);
  if (Takes.empty())
    return std::nullopt;
  return Takes == "sole" ? Syntax::SoleFlag : Syntax::Gencode;
}

bool Collector::addFlag(const Word &Whole) {
  Word Token = build::optionIn(Whole);
  auto [Name, Argument] = StringRef(Token.Text).split('=');
  if (std::optional<Syntax> In = flagNamed(Name)) {
    Flag.reset();
    if (Argument.empty())
      Flag = {*In, extent(Token)};
    else
      addNames(Token, *In, extent(Token));
    return true;
  }
  if (catalog::ruleLists("architecture-suboption", Token.Text)) {
    addSuboptions(Token);
    return true;
  }
  if (Name == "arch" && Argument.contains("code=")) {
    addNames(Token, Syntax::Gencode,
             Flag ? span(Flag->second, extent(Token)) : Origin());
    return true;
  }
  // Several values follow one flag where a variable has several.
  if (Flag && prefixSize(StringRef(Token.Text).ltrim("[\"")))
    addNames(Token, Syntax::SoleFlag, {});
  else if (!Token.has(build::Switched))
    Flag.reset();
  return false;
}

void Collector::addAssignment(const Word &Token) {
  if (!Reaches)
    return;
  std::optional<build::Assignment> Set = assignmentIn(*Reaches, Token);
  if (!Set) {
    if (OpenList && !addList(Token, *OpenList))
      OpenList.reset();
    return;
  }
  // To a compiler, the macro of that name only tells what was chosen.
  if (!definesMacro(*Reaches, Token)) {
    size_t Before = Found.size();
    size_t Gpu = Token.Text.rfind(Set->Name) + Set->Name.rfind('_') + 1;
    addSwitch(Set->Name, Set->Assigned,
              Token.slice(Gpu, Token.Text.find_first_of(":=", Gpu)));
    doubt(Before, Reaches->ProgramGuess);
  }
  // As in generate_makefile.bash --arch=SKX,Volta70.
  if (isWholly(StringRef(Set->Name).rsplit('-').second,
               Convention::ArchitectureOption)) {
    size_t Before = Found.size();
    for (const Word &Each : Set->Assigned.split(","))
      addGpuName(Each);
    restOn(Before, describeGuess(Set->Name, Convention::ArchitectureOption));
  }
  OpenList = listNamed(Set->Name);
  if (!OpenList && Set->IsForMake)
    OpenList = listGuessed(Set->Name, Convention::MakeArchitectureList);
  bool MayBeMacro =
      OpenList && OpenList->In == Syntax::OtherList && Set->IsDefinition;
  if (StringRef CMake = MayBeMacro ? nameOfCMake(*Reaches, Token) : "";
      !CMake.empty()) {
    if (OpenList->Guess.empty() && CMake != "cmake" &&
        !catalog::findBuildName(CMake))
      OpenList->Guess = describeGuess(
          CMake, Reaches->Shape == build::Form::Run && CMake == Reaches->Name
                     ? Convention::CMakeProgram
                     : Convention::ForCMake);
  } else if (MayBeMacro) {
    Origin Spelled = Token.origin();
    if (Spelled && definesMacro(*Reaches, Token))
      Macros.insert({Spelled.File, Spelled.Range.Begin});
    if (definesMacro(*Reaches, Token) ||
        Macros.contains({Spelled.File, Spelled.Range.Begin}))
      OpenList.reset();
    else
      OpenList->Doubt = "'-D" + Set->Name + "' may only define a macro";
  }
  if (OpenList)
    addList(Set->Assigned, *OpenList);
}

} // namespace cudamigrate::arch
