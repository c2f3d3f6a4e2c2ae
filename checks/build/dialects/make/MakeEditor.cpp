#include "checks/build/dialects/Editor.h"
#include "checks/build/dialects/SharedFiles.h"
#include "checks/build/dialects/make/MakeProbe.h"
#include "checks/build/dialects/shell/CompilerCall.h"
#include "checks/build/model/BuildModel.h"
#include "checks/catalog/Catalog.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

namespace {
/// Guards with $(if), which works in any place and is expanded no earlier than
/// the text that it replaces. For an older toolkit it gives that text exactly.
/// Several changes in a row share an ifeq, where the compiler is known in time.
class MakeEditor final : public Editor {
public:
  using Editor::Editor;

  /// Automake rejects the functions of GNU Make.
  bool canGuard() const override { return !File.path().ends_with(".am"); }

  Proposal guard(const GuardRequest &Request) const override {
    const OtherReading &Shared = otherReadingOf(File, Model);
    if (!Shared.Obstacle.empty())
      return Proposal::refusal(Shared.Obstacle);
    std::vector<const Statement *> Subjects = subjectsOf(Request);
    std::vector<Run> Sites = sitesOf(Request);
    if (Subjects.empty() || Sites.empty())
      return {};
    const Statement *First = Places.statementAt(Request.FirstUse);
    unsigned Anchor = (First ? First : Subjects[0])->Anchor;
    MakeProbe Probe;
    for (const RunOrder *Order : ordersOf(Request))
      Probe.plan(*Order, Subjects, Anchor, logicOf(*Order));
    if (!Probe.Obstacle.empty())
      return Proposal::refusal(Probe.Obstacle);

    Proposal Made{Probe.Edits,
                  Probe.Caveat.empty() ? Shared.Caveat : Probe.Caveat};
    std::string Definitions;
    std::vector<std::string> Names = defineTests(Probe, Request, Definitions);
    if (const Statement *Earlier =
            Definitions.empty() ? nullptr : earlierTest(Probe, Request))
      Made.Edits.push_back(insertText(
          File, Earlier->Range.End,
          "\n" + StringRef(std::exchange(Definitions, "")).rtrim('\n')));
    if (std::optional<Edit> Block = Probe.MayAskAtSubjects && Sites.size() > 1
                                        ? conditional(Subjects, Names, Request)
                                        : std::nullopt) {
      Made.Edits.push_back(*Block);
    } else if (std::optional<Edit> Use =
                   Probe.MayAskAtDefinition
                       ? hoisted(Sites, Names, Request, Definitions)
                       : std::nullopt) {
      Made.Edits.push_back(*Use);
    } else {
      for (const Run &Site : joined(Sites, Request.Variants.size() == 1))
        Made.Edits.push_back(replaceText(
            File, Site.range(), choice(Site, Names, Request, Definitions)));
    }
    if (Made.Caveat.empty() && listsVariables(Request))
      Made.Caveat =
          "the build goes through '.VARIABLES', which now has the guard's";
    if (!Definitions.empty())
      Made.Edits.insert(Made.Edits.begin(),
                        insertText(File, Anchor, Definitions + "\n"));
    return Made;
  }

  Proposal addSubdirectory(const Subdirectory &Added) const override {
    const Statement *Around = Places.statementAt(Added.At);
    ArrayRef<Layout::Item> Words =
        Around ? Places.wordsOf(*Around) : ArrayRef<Layout::Item>();
    Words = Words.drop_until(
        [&](auto &Each) { return Each.Whole.contains(Added.At); });
    if (Words.empty() || Added.Option.empty())
      return {};
    Proposal Made;
    StringRef Directory = File.text(Words[0].Whole);
    if (Words[0].Whole.Begin != Added.At) {
      // A function gives the option to each of a list of directories.
      std::optional<Run> Own = Added.Tail.File == &File
                                   ? itemAround(Added.Tail.Range.Begin)
                                   : std::nullopt;
      if (!Own)
        return {};
      Directory = File.text(Own->range());
      Directory.consume_front("-I");
      Made.Caveat =
          "check that every build which gets these flags uses the toolkit";
    } else if (Directory.consume_front(Added.Option) && Directory.empty() &&
               Words.size() > 1) {
      Words = Words.drop_front();
      Directory = File.text(Words[0].Whole);
    }
    // An operator of the shell needs no blank before it.
    unsigned End = Words[0].Whole.End;
    if (Around->Is == Statement::Runs && Made.Caveat.empty()) {
      StringRef Own = Directory.take_front(
          Directory.find_first_of(";|&<>", Directory.rfind("include")));
      End -= Directory.size() - Own.size();
      Directory = Own;
    }
    // $(wildcard) cannot take a path with blanks, which quotes are there for.
    bool IsQuoted = Directory.find_first_of("\"'`\\") != StringRef::npos;
    StringRef Quote = Directory.substr(Directory.rtrim("\"'").size());
    Directory.consume_back(Quote);
    std::string Below = (Directory.rtrim('/') + "/" + Added.Name).str();
    std::string Text = (Added.Option + Below + Quote).str();
    if (!IsQuoted && canGuard() && !Directory.contains("$$") &&
        otherReadingOf(File, Model).Obstacle.empty())
      Text =
          ("$(addprefix " + Added.Option + ",$(wildcard " + Below + "))").str();
    else if (Added.MustExist)
      return Proposal::refusal(
          "the build rejects a directory that does not exist");
    Made.Edits = {insertText(File, End, " " + Text)};
    return Made;
  }

  Proposal addCompileOption(const Command &Rule, StringRef Option,
                            std::optional<Release> Since) const override {
    const RunOrder &Order = orderFrom(*Rule.Root);
    for (const Word &Each : Rule.Words) {
      Origin At = Each.origin();
      const Statement *Recipe =
          At.File == &File ? Places.statementAt(At.Range.Begin) : nullptr;
      if (Since || !Recipe || Recipe->Is != Statement::Runs)
        continue;
      if (auto Call =
              findCompiler(Order, Order.steps()[Order.indexOf(*Recipe)]))
        return {{insertText(File, Call->End, " " + Option)}, ""};
    }
    return {};
  }

private:
  bool listsVariables(const GuardRequest &Request) const {
    return llvm::any_of(ordersOf(Request), [](const RunOrder *Order) {
      return llvm::any_of(Order->steps(), [](const RunOrder::Step &Each) {
        return Each.text().contains(".VARIABLES");
      });
    });
  }

  const VersionLogic *logicOf(const RunOrder &Order) const {
    for (const VersionLogic &Each : Model.versionLogic())
      if (Each.Root == Order.steps()[0].File)
        return &Each;
    return nullptr;
  }

  /// What tells the major release, if the tests of the file share that.
  std::string majorOf(const MakeProbe &Probe, const GuardRequest &Request,
                      std::string &Definitions) const {
    std::string Major = Probe.ownMajor();
    if (!Major.empty() || !Probe.MayAskAtDefinition || Probe.query().empty())
      return Major;
    std::string Added;
    std::string Name = define("NVCC_MAJOR", "$(shell " + Probe.query() + ")",
                              /*AtOnce=*/true, Request, Added);
    if (!Added.empty() && !Request.HasSeveralMajors)
      return "";
    Definitions += Added;
    return "$(" + Name + ")";
  }

  /// A value that is not empty from the release \p Since on.
  static std::string testOf(const MakeProbe &Probe, StringRef Major,
                            unsigned Since) {
    return "$(shell " +
           (Major.empty() ? Probe.test(Since)
                          : ("test \"" + Major + "\" -ge " + Twine(Since) +
                             " 2>/dev/null")
                                .str()) +
           " && echo yes)";
  }

  /// For each variant, a variable that is not empty from its release on.
  std::vector<std::string> defineTests(const MakeProbe &Probe,
                                       const GuardRequest &Request,
                                       std::string &Definitions) const {
    std::string Major = majorOf(Probe, Request, Definitions);
    std::vector<std::string> Names;
    for (const Variant &Each : Request.Variants)
      Names.push_back(define("NVCC_" + Twine(Each.Major) + "_OR_LATER",
                             testOf(Probe, Major, Each.Major),
                             Probe.MayAskAtDefinition, Request, Definitions));
    return Names;
  }

  /// The same test for another release, above the guard. A new one joins it.
  const Statement *earlierTest(const MakeProbe &Probe,
                               const GuardRequest &Request) const {
    std::string Added, Major = majorOf(Probe, Request, Added);
    if (!Added.empty() || !Probe.ownMajor().empty())
      return nullptr;
    StringRef Sign = Probe.MayAskAtDefinition ? " := " : " = ";
    for (const Statement &Each : llvm::reverse(Places.Statements))
      if (Each.assigns() && Each.ownsLines() && Each.Block == 0 &&
          Places.precedes(Each, *subjectsOf(Request)[0]) &&
          llvm::any_of(catalog::releases(), [&](Release Other) {
            return File.text(Each.Range) ==
                   Each.Name + Sign.str() + testOf(Probe, Major, Other.Major);
          }))
        return &Each;
    return nullptr;
  }

  /// A list of numbers may be joined by its blanks, so it must not start or end
  /// with one.
  static void takeNeighbour(Run &Site) {
    if (Site.Last + 1 < Site.List->Items.size())
      ++Site.Last;
    else if (Site.First > 0)
      --Site.First;
  }

  /// The words or the lists of fields that change, in order.
  std::vector<Run> sitesOf(const GuardRequest &Request) const {
    std::vector<Run> Sites;
    for (const Variant &Each : Request.Variants)
      for (const Change &One : Each.Changes) {
        std::optional<Run> Site =
            One.Text ? itemAround(One.Range.Begin) : runAt(One.Range);
        if (!Site)
          return {};
        // Unlike a blank, a comma or semicolon cannot be left over.
        if (Site->List->Is == Layout::List::Fields)
          Site = Run{Site->List, 0, Site->List->Items.size() - 1};
        else if (!One.Text && llvm::isDigit(File.text(One.Range)[0]))
          takeNeighbour(*Site);
        Sites.push_back(*Site);
      }
    llvm::sort(Sites, [](const Run &A, const Run &B) {
      return std::pair(A.range().Begin, B.range().End) <
             std::pair(B.range().Begin, A.range().End);
    });
    return joined(Sites, /*AcrossLines=*/false);
  }

  /// Makes one site of those that overlap or follow each other.
  std::vector<Run> joined(ArrayRef<Run> Sites, bool AcrossLines) const {
    std::vector<Run> Joined;
    for (const Run &Each : Sites) {
      if (!Joined.empty() && covers(Joined.back().range(), Each.range()))
        continue;
      if (!Joined.empty() && Joined.back().List == Each.List &&
          (Joined.back().Last >= Each.First ||
           (Joined.back().Last + 1 == Each.First &&
            (AcrossLines || File.lineAround(Each.range().Begin).Begin <
                                Joined.back().range().End))))
        Joined.back().Last = Each.Last;
      else
        Joined.push_back(Each);
    }
    return Joined;
  }

  /// Puts whole assignments under ifeq, unless that repeats much that stays.
  std::optional<Edit> conditional(ArrayRef<const Statement *> Subjects,
                                  ArrayRef<std::string> Names,
                                  const GuardRequest &Request) const {
    ByteRange Lines = linesOf(Subjects);
    if (!llvm::all_of(Subjects, [&](const Statement *Each) {
          return Each->assigns() && Each->ownsLines() && Each->Sign.size();
        }))
      return std::nullopt;
    std::vector<std::string> Bodies{File.text(Lines).str()};
    for (const Variant &Each : Request.Variants)
      Bodies.push_back(
          StringRef(rewritten(Lines, withoutEmptied(Each, Request)))
              .rtrim("\r\n")
              .str());
    if (2 * StringRef(Bodies.back()).count('\n') >
        StringRef(Bodies[0]).count('\n'))
      return std::nullopt;
    while (Bodies.back().empty())
      Bodies.pop_back();
    return replaceText(File, Lines,
                       arms(Bodies, Names, File.indentationAt(Lines.Begin)));
  }

  /// An ifeq with each of \p Bodies for the toolkits before one of \p Names.
  static std::string arms(ArrayRef<std::string> Bodies,
                          ArrayRef<std::string> Names, StringRef Margin) {
    std::string Text;
    for (auto [I, Body] : llvm::enumerate(Bodies))
      Text += (Margin +
               (I == 0             ? ""
                : I < Names.size() ? "else "
                                   : "else") +
               (I < Names.size() ? "ifeq ($(" + Names[I] + "),)" : "") + "\n" +
               Body + "\n")
                  .str();
    return (Text + Margin + "endif").str();
  }

  /// Whether the guard is in a recipe of the top makefile, which has no other.
  /// Two recipes that chose one name would both get its last value.
  bool isLoneRecipe(const GuardRequest &Request) const {
    const Statement &Subject = *subjectsOf(Request)[0];
    return Subject.Is == Statement::Runs &&
           Subject.Range.contains(Request.FirstUse) &&
           Subject.Range.contains(Request.LastUse) &&
           llvm::all_of(ordersOf(Request), [&](const RunOrder *Order) {
             return Order->steps()[0].File == &File;
           });
  }

  /// Gives the flags of a recipe a variable, where they would need several
  /// $(if). Returns the edit that uses it.
  std::optional<Edit> hoisted(ArrayRef<Run> Sites, ArrayRef<std::string> Names,
                              const GuardRequest &Request,
                              std::string &Definitions) const {
    if ((Sites.size() == 1 && Names.size() == 1) || !isLoneRecipe(Request))
      return std::nullopt;
    ArrayRef<Layout::Item> Words = Places.wordsOf(*subjectsOf(Request)[0]);
    auto WordOf = [&](unsigned Offset) {
      return llvm::find_if(Words, [&](const Layout::Item &Each) {
        return Each.Whole.contains(Offset);
      });
    };
    const Layout::Item *First = WordOf(Sites.front().range().Begin);
    const Layout::Item *Last = WordOf(Sites.back().range().End - 1);
    if (First == Words.end() || Last == Words.end())
      return std::nullopt;
    if (First != Words.begin() && !File.text(First->Whole).starts_with("-") &&
        File.text(First[-1].Whole).starts_with("-"))
      --First;
    ByteRange Flags{First->Whole.Begin, Last->Whole.End};
    std::string Name = freshName("TOOLKIT_GPUS");
    // Only plain words mean the same in an assignment as in a recipe.
    if (File.text(Flags).find_first_of("$#\\\n") != StringRef::npos ||
        llvm::any_of(ordersOf(Request), [&](const RunOrder *Order) {
          return !Order->assignmentsOf(Name).empty();
        }))
      return std::nullopt;
    std::vector<std::string> Bodies;
    for (StringRef Text : versionsOf(Flags, Request))
      Bodies.push_back(
          StringRef(Name + " = " + Text.trim().str()).rtrim().str());
    Definitions += arms(Bodies, Names, "") + "\n";
    return replaceText(File, Flags, "$(" + Name + ")");
  }

  /// The changes of \p Newer, which also drop each assignment that is left
  /// empty and is the only one of its variable.
  std::vector<Change> withoutEmptied(const Variant &Newer,
                                     const GuardRequest &Request) const {
    std::vector<Change> Changes = Newer.Changes;
    for (const Statement *Each : subjectsOf(Request))
      if (StringRef(rewritten({Each->Sign.End, Each->Range.End}, Newer.Changes))
              .trim(" \t\r\n\\")
              .empty() &&
          llvm::all_of(ordersOf(Request), [&](const RunOrder *Order) {
            return Order->assignmentsOf(Each->Name).size() == 1;
          })) {
        ByteRange Lines = linesOf(Each), All = linesOf(subjectsOf(Request));
        Lines.End =
            std::min<unsigned>(Lines.End + File.lineEnding().size(), All.End);
        Changes.push_back({Lines, ""});
      }
    return Changes;
  }

  /// Gives a number a variable, if it is all that changes in a flag that has it
  /// twice. Returns the flag's new text, or nothing.
  std::optional<std::string> withNumberNamed(const Run &Site, StringRef IsNewer,
                                             const GuardRequest &Request,
                                             std::string &Definitions) const {
    std::vector<Change> Changes = Request.Variants[0].Changes;
    llvm::erase_if(Changes, [&](const Change &Each) {
      return Each.Range.End <= Site.range().Begin ||
             Each.Range.Begin >= Site.range().End;
    });
    if (Request.Variants.size() > 1 || Changes.size() < 2)
      return std::nullopt;
    StringRef Old = File.text(Changes[0].Range);
    std::string New = Changes[0].Text.value_or("");
    if (!llvm::all_of(Old, llvm::isDigit) ||
        !llvm::all_of(Changes, [&](const Change &Each) {
          return Each.Text == New && File.text(Each.Range) == Old;
        }))
      return std::nullopt;
    std::string Name =
        define("SM_" + Old + "_OR_" + New,
               "$(if $(" + IsNewer + ")," + New + "," + Old + ")",
               /*AtOnce=*/false, Request, Definitions);
    for (Change &Each : Changes)
      Each.Text = "$(" + Name + ")";
    return rewritten(Site.range(), Changes);
  }

  std::string choice(const Run &Site, ArrayRef<std::string> Names,
                     const GuardRequest &Request,
                     std::string &Definitions) const {
    if (auto Named = withNumberNamed(Site, Names[0], Request, Definitions))
      return *Named;
    // Make matches only brackets of the kind that the outer function has.
    auto Call = [&](const Twine &Text) {
      return (Site.List->InBraces ? "${" + Text + "}" : "$(" + Text + ")")
          .str();
    };
    std::vector<std::string> Texts = versionsOf(Site.range(), Request);
    std::string Chosen = Texts[0];
    for (auto [I, Name] : llvm::enumerate(Names)) {
      StringRef New = StringRef(Texts[I + 1]).trim(" \t\r\n\\");
      // Only the last argument of a function may hold a comma.
      if (Texts[I + 1] != Texts[I])
        Chosen = Call("if " + Call(Name) + "," +
                      (New.contains(',') ? Call("strip " + New) : New.str()) +
                      "," + Chosen);
    }
    return Chosen;
  }

  /// The name of a variable with \p Value, which may be expanded \p AtOnce.
  /// Adds it to \p Definitions unless the file has it above the guard.
  std::string define(const Twine &Stem, const Twine &Value, bool AtOnce,
                     const GuardRequest &Request,
                     std::string &Definitions) const {
    auto Defines = [&](StringRef Text, StringRef Name) {
      return Text == (Name + " = " + Value).str() ||
             (AtOnce && Text == (Name + " := " + Value).str());
    };
    for (const Statement &Each : Places.Statements)
      if (Defines(File.text(Each.Range), Each.Name) &&
          Places.precedes(Each, *subjectsOf(Request)[0]))
        return Each.Name;
    // Another makefile of the build may use the name for another compiler.
    auto IsTaken = [&](const std::string &Name) {
      return llvm::any_of(ordersOf(Request), [&](const RunOrder *Order) {
        return llvm::any_of(Order->assignmentsOf(Name), [&](size_t At) {
          return !Defines(Order->steps()[At].text(), Name);
        });
      });
    };
    std::string Name = freshName(Stem);
    while (IsTaken(Name))
      Name = freshName(Name + "_HERE");
    if (std::string Line =
            (Name + (AtOnce ? " := " : " = ") + Value + "\n").str();
        !StringRef(Definitions).contains(Line))
      Definitions += Line;
    return Name;
  }
};
} // namespace

std::unique_ptr<Editor> makeMakeEditor(const SourceFile &File,
                                       const Layout &Places,
                                       const BuildModel &Model) {
  return std::make_unique<MakeEditor>(File, Places, Model);
}

} // namespace cudamigrate::build
