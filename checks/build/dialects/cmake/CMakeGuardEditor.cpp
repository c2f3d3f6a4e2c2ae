#include "checks/build/dialects/cmake/CMakeGuardEditor.h"
#include "checks/build/dialects/Floors.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/BuildModel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

static Proposal doubted(Proposal Made, const CMakeProbe &Probe,
                        const GuardRequest &Request) {
  if (!Made.Edits.empty() && Made.Caveat.empty() &&
      !Probe.tellsReleaseOf(Request.Consumers))
    Made.Caveat = ("check that '" + Probe.variable() +
                   "' is the release of every nvcc that gets this list")
                      .str();
  return Made;
}

/// Whether the build goes through its variables, and so would meet a new one.
static bool listsVariables(ArrayRef<const RunOrder *> Orders) {
  return llvm::any_of(Orders, [](const RunOrder *Order) {
    return llvm::any_of(Order->steps(), [](const RunOrder::Step &Each) {
      return StringRef(Each.Does->Name).starts_with("get_") &&
             Each.isGivenName("VARIABLES");
    });
  });
}

Proposal CMakeGuardEditor::guard(const GuardRequest &Request) const {
  std::vector<const Statement *> Subjects = subjectsOf(Request);
  if (Subjects.empty())
    return {};
  CMakeProbe Probe = probeFor(*Subjects.front(), Request);
  return doubted(guardBy(Probe, Subjects, Request), Probe, Request);
}

Proposal CMakeGuardEditor::raiseFloor(const GuardRequest &Request,
                                      unsigned Oldest) const {
  std::vector<const Statement *> Subjects = subjectsOf(Request);
  if (Subjects.size() != 1 || Request.Variants.size() != 1 ||
      Subjects[0]->Name.empty() || !Subjects[0]->assigns())
    return {};
  const Variant &Newer = Request.Variants[0];
  std::string Floor = floorOf(
      code(), {Subjects[0]->Name, {&File, Newer.Changes.front().Range}});
  if (Floor.empty() || !isOnlyTested(Floor, Request))
    return {};
  for (const Statement &Each : Places.Statements) {
    ArrayRef<Layout::Item> Words = Places.wordsOf(Each);
    unsigned Number = 0;
    if (Each.Is != Statement::Sets || Each.Name != Floor || Words.size() != 2 ||
        File.text(Words[1].Text).getAsInteger(10, Number) || Number >= Oldest)
      continue;
    CMakeProbe Probe = probeFor(Each, Request);
    if (std::optional<Edit> Rung = addRung(
            &Each, {Newer.Major, {{Words[1].Text, std::to_string(Oldest)}}},
            laddersOf(Probe, Request));
        Rung && Probe.isKnown() && !isOnlyFrom(Each, Newer.Major))
      return doubted({{*Rung}, ""}, Probe, Request);
  }
  return {};
}

std::optional<Edit> CMakeGuardEditor::limitToMajor(ByteRange Condition) const {
  const Statement *Test = Places.statementAt(Condition.Begin);
  if (!Test)
    return std::nullopt;
  auto Major = lowerBound(*Test, Convention::MajorVersion);
  auto Minor = lowerBound(*Test, Convention::MinorVersion);
  unsigned First = 0;
  if (Major.empty() || Minor.empty() ||
      File.text(Major[2].Text).getAsInteger(10, First))
    return std::nullopt;
  First += !File.text(Major[1].Text).ends_with("EQUAL");
  ByteRange Range{Minor[0].Whole.Begin, Minor[2].Whole.End};
  return replaceText(File, Range,
                     "(" + File.text(Major[0].Whole) + " GREATER " +
                         Twine(First) + " OR " + File.text(Range) + ")");
}

const Program &CMakeGuardEditor::code() const {
  return *Model.readingOf(File).Read;
}

const CMakeBranches &CMakeGuardEditor::branches() const {
  if (!Branches)
    Branches.emplace(File, code());
  return *Branches;
}

std::optional<bool> CMakeGuardEditor::enters(unsigned Block,
                                             Release Under) const {
  return branches().enters(Block, Under);
}

CMakeProbe CMakeGuardEditor::probeFor(const Statement &Subject,
                                      const GuardRequest &Request) const {
  return {
      File, Places, branches(), Subject, Request.Consumers, [this, &Request] {
        return ordersOf(Request);
      }};
}

/// Whether every change is to the value of a -gencode, which Clang rejects.
static bool changesOnlyGencode(const SourceFile &File,
                               const GuardRequest &Request) {
  return !Request.Variants.empty() &&
         llvm::all_of(Request.Variants.back().Changes, [&](const Change &Each) {
           StringRef Line = File.text(File.lineAround(Each.Range.End - 1));
           return Line.contains("arch=compute_") && !Line.contains("-arch=") &&
                  !Line.contains("ARCHITECTURES");
         });
}

CMakeLadders CMakeGuardEditor::laddersOf(const CMakeProbe &Probe,
                                         const GuardRequest &Request) const {
  return {File, Places, branches(), Probe.variable(),
          !changesOnlyGencode(File, Request)};
}

/// Whether the builds of \p Request only set \p Name and compare it.
bool CMakeGuardEditor::isOnlyTested(StringRef Name,
                                    const GuardRequest &Request) const {
  return llvm::all_of(ordersOf(Request), [&](const RunOrder *Order) {
    return llvm::all_of(Order->steps(), [&](const RunOrder::Step &Each) {
      return !hasName(Each.text(), Name) ||
             (Each.File == &File &&
              isOneOf(Each.Does->Name, {Name, "if", "elseif"}));
    });
  });
}

/// The words of `PART GREATER bound`, if \p Test names that part just once.
ArrayRef<Layout::Item> CMakeGuardEditor::lowerBound(const Statement &Test,
                                                    Convention Part) const {
  ArrayRef<Layout::Item> Words = Places.wordsOf(Test);
  auto IsPart = [&](const Layout::Item &Each) {
    return suggests(File.text(Each.Text), Part);
  };
  if (llvm::count_if(Words, IsPart) != 1)
    return {};
  size_t At = llvm::find_if(Words, IsPart) - Words.begin();
  return At + 2 < Words.size() &&
                 File.text(Words[At + 1].Text).contains("GREATER") &&
                 (At == 0 || File.text(Words[At - 1].Text) != "NOT")
             ? Words.slice(At, 3)
             : ArrayRef<Layout::Item>();
}

Proposal CMakeGuardEditor::guardBy(const CMakeProbe &Probe,
                                   ArrayRef<const Statement *> Subjects,
                                   const GuardRequest &Request) const {
  CMakeLadders Ladders = laddersOf(Probe, Request);
  if (Probe.isKnown()) {
    std::vector<Edit> Edits = reuseArm(Subjects, Request, Ladders);
    if (Edits.empty())
      Edits = branch(Subjects, Request, Ladders,
                     [&](unsigned Major) { return Ladders.isBefore(Major); });
    return {Edits, ""};
  }
  if (std::vector<Edit> Edits = correctLater(Subjects, Probe, Request);
      !Edits.empty())
    return {Edits, ""};
  std::string Says = Probe.earlierAnswer().str();
  bool MustAsk = Says.empty();
  if (MustAsk)
    Says = freshName("LIKELY_NVCC_SAYS");
  std::vector<Edit> Edits =
      branch(Subjects, Request, Ladders, [&](unsigned Major) {
        return "NOT " + Says + " MATCHES \"" + releasePattern(Major) + "\"";
      });
  if (MustAsk && !Edits.empty())
    Edits.insert(Edits.begin(), Probe.askLikelyCompiler(Says, Request.FirstUse,
                                                        indentationStep()));
  return {Edits,
          "CMake has not chosen its compiler at this line, so check that it "
          "is the nvcc which the guard finds"};
}

/// Guards with the conditional that is around \p Subjects already.
std::vector<Edit>
CMakeGuardEditor::reuseArm(ArrayRef<const Statement *> Subjects,
                           const GuardRequest &Request,
                           const CMakeLadders &Ladders) const {
  if (Request.Variants.size() != 1 || !Subjects[0]->ownsLines())
    return {};
  const Variant &Newer = Request.Variants[0];
  if (rewritten(linesOf(Subjects), Newer.Changes).empty())
    return Ladders.closeArm(Subjects, Newer.Major);
  if (worthHoisting(*Subjects[0], Request).empty())
    if (std::optional<Edit> Rung = addRung(Subjects, Newer, Ladders))
      return {*Rung};
  return {};
}

std::optional<Edit>
CMakeGuardEditor::addRung(ArrayRef<const Statement *> Subjects,
                          const Variant &Newer,
                          const CMakeLadders &Ladders) const {
  std::optional<ByteRange> Lines = Ladders.topRung(Subjects, Newer.Major);
  if (!Lines)
    return std::nullopt;
  return Ladders.divideRung(
      Subjects[0]->Block, *Lines,
      StringRef(rewritten(*Lines, Newer.Changes)).rtrim("\r\n"), Newer.Major);
}

/// A spilled list that lost an item would leave its command a word short.
std::vector<Change> CMakeGuardEditor::cut(const Layout::List &From,
                                          ArrayRef<Run> Removed,
                                          ArrayRef<Change> Others) const {
  if (From.Is != Layout::List::Spilled)
    return Editor::cut(From, Removed, Others);
  std::vector<std::string> Kept;
  for (const Layout::Item &Each : From.Items)
    if (llvm::none_of(Removed, [&](const Run &Gone) {
          return covers(Gone.range(), Each.Whole);
        }))
      Kept.push_back(rewritten(Each.Whole, Others));
  return {{From.range(), '"' + llvm::join(Kept, ";") + '"'}};
}

/// Repeats the statements in each arm, or else only the changed arguments.
std::vector<Edit>
CMakeGuardEditor::branch(ArrayRef<const Statement *> Subjects,
                         const GuardRequest &Request,
                         const CMakeLadders &Ladders,
                         function_ref<std::string(unsigned)> IsBefore) const {
  Chain Syntax{[&](unsigned Major, bool IsFirst) {
                 return Ladders.command(IsFirst ? "if" : "elseif",
                                        IsBefore(Major));
               },
               Ladders.command("else"), Ladders.command("endif")};
  const Statement &First = *Subjects.front();
  ByteRange Lines = linesOf(Subjects);
  ArrayRef<Layout::Item> Words = Subjects.size() > 1
                                     ? ArrayRef<Layout::Item>()
                                     : worthHoisting(First, Request);
  bool IsQuoted = Words.size() == 1 && Words[0].Whole != Words[0].Text;
  // A variable would not keep apart a quoted list and its neighbours, nor the
  // words of a list that spills into the next pair.
  bool CanHoist =
      Words.size() == 1 ||
      (!Words.empty() && Places.Lists[*First.Words].Is == Layout::List::Words &&
       llvm::none_of(Words, [&](const Layout::Item &Each) {
         return File.text(Each.Text).contains(';');
       }));
  // A variable is split once more than its text was.
  CanHoist = CanHoist &&
             llvm::none_of(Words,
                           [&](const Layout::Item &Each) {
                             return File.text(Each.Whole).contains("\\;") ||
                                    File.text(Each.Whole).starts_with("[");
                           }) &&
             !listsVariables(ordersOf(Request));
  auto IsStandard = [&] {
    return &Words[0] != Places.wordsOf(First).begin() &&
           File.text(std::prev(Words.begin())->Text).ends_with("_STANDARD");
  };
  if (CanHoist && !isSpilled(Words[0])) {
    ByteRange Range{Words.front().Whole.Begin, Words.back().Whole.End};
    std::string Name =
        freshName(IsStandard() ? "TOOLKIT_STANDARD" : "TOOLKIT_GPUS");
    StringRef Margin = File.indentationAt(Lines.Begin);
    std::vector<std::string> Bodies;
    std::vector<std::string> Texts = versionsOf(Range, Request);
    // Only without quotes is an empty variable no argument.
    IsQuoted &= !Texts.back().empty() ||
                StringRef(Texts[0]).find_first_of(";$") != StringRef::npos;
    for (const std::string &Text : Texts)
      Bodies.push_back((Margin + "set(" + Name + " " +
                        (Text.empty() ? "\"\"" : StringRef(Text).trim()) + ")")
                           .str());
    return {insertText(File, Lines.Begin,
                       ladder(Syntax, Request, Bodies, Margin) + "\n"),
            replaceText(File, Range,
                        IsQuoted ? "\"${" + Name + "}\"" : "${" + Name + "}")};
  }
  if (!First.ownsLines())
    return {};
  return {replaceText(File, Lines, wrapped(Syntax, Request, Subjects))};
}

bool CMakeGuardEditor::isSpilled(const Layout::Item &Word) const {
  return llvm::any_of(Places.Lists, [&](const Layout::List &Each) {
    return Each.Is == Layout::List::Spilled && covers(Each.range(), Word.Whole);
  });
}

/// Lets CMake try out the compiler with the new list, and then gives an older
/// toolkit the old one, unless the user has chosen another meanwhile.
std::vector<Edit>
CMakeGuardEditor::correctLater(ArrayRef<const Statement *> Subjects,
                               const CMakeProbe &Probe,
                               const GuardRequest &Request) const {
  const Statement &Subject = *Subjects.front();
  if (Subjects.size() > 1 || Subject.Is != Statement::Sets ||
      !Subject.ownsLines() || !Request.OlderAccept ||
      Places.functionOf(Subject.Block) ||
      File.text(Subject.Range).contains('$') ||
      listsVariables(ordersOf(Request)))
    return {};
  const Statement *Enabler = Probe.laterEnabler();
  if (!Enabler)
    return {};
  std::string Early = freshName("EARLY_" + Subject.Name);
  StringRef Margin = File.indentationAt(Enabler->Range.Begin);
  std::vector<std::string> Bodies = versionsOf(Subject.Range, Request);
  Bodies.back().clear();
  for (std::string &Each : llvm::drop_end(Bodies))
    Each.insert(0, Margin.str());
  Chain Syntax{[&](unsigned Major, bool IsFirst) {
                 return ((IsFirst ? "if(" : "elseif(") + Subject.Name +
                         " STREQUAL " + Early + " AND\n" + Margin + "   (" +
                         laddersOf(Probe, Request).isBefore(Major) + "))")
                     .str();
               },
               "", "endif()"};
  ByteRange Lines = linesOf(&Subject);
  return {replaceText(File, Lines,
                      rewritten(Lines, Request.Variants.back().Changes) + "\n" +
                          File.indentationAt(Lines.Begin) + "set(" + Early +
                          " \"${" + Subject.Name + "}\")"),
          insertText(File, linesOf(Enabler).End,
                     "\n" + Margin +
                         "# Only now is the toolkit known. An older one "
                         "keeps the older GPUs.\n" +
                         ladder(Syntax, Request, Bodies, Margin))};
}

} // namespace cudamigrate::build
