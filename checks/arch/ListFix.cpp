#include "checks/arch/ListFix.h"
#include "checks/arch/Dependence.h"
#include "checks/arch/Support.h"
#include "checks/build/eval/OtherVersions.h"
#include "checks/build/model/BuildModel.h"
#include "checks/catalog/Gpus.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

namespace cudamigrate::arch {

using build::Change;
using build::Layout;

/// What to check if only a name says that no test of the toolkit guards \p One.
static std::string doubtAboutCondition(const Mention &One,
                                       const build::BuildModel &Build) {
  const build::Program *Code = Build.readingOf(*One.Number.File).Read;
  std::string Guess = Code && (One.Marks & build::Switched)
                          ? build::guessedVersionAround(*Code, One.Number)
                          : "";
  return Guess.empty() ? "" : "check that, " + Guess;
}

/// The majors that dropped what \p Each names, and that a guard must tell from
/// the releases before them.
static std::set<unsigned> majorsToTell(const Entry &Each, Release To) {
  std::set<unsigned> Majors;
  for (const Mention &One : Each.Mentions)
    if (catalog::History Life = catalog::architectureHistory(One.Target);
        isGone(One.Target, To) && Life.existedBefore(To))
      Majors.insert(Life.at(To).Since.Major);
  std::erase_if(Majors, [&](unsigned Major) {
    return Each.Statement && Each.In->isOnlyFrom(*Each.Statement, Major);
  });
  return Majors;
}

ListFixer::ListFixer(const build::BuildModel &Build, cxx::SourceIndex &Index,
                     ArrayRef<Mention> All)
    : Build(Build), Index(Index), From(Build.options().From),
      To(Build.options().To), Branches(Build, Index), Readers(Build, Index) {
  while (!All.empty()) {
    const SourceFile &File = *All[0].Number.File;
    ArrayRef<Mention> InFile = All.take_while(
        [&](const Mention &Each) { return Each.Number.File == &File; });
    Editors.push_back(build::Editor::of(File, Build));
    llvm::append_range(Entries, entriesOf(InFile, *Editors.back()));
    All = All.drop_front(InFile.size());
  }
  // A plan asks the editors of all files, so it is made before they are busy.
  Plans[To] = planFates(Entries, From, To);
  for (const Entry &Each : Entries)
    for (unsigned Major : majorsToTell(Each, To))
      if (Release First{Major, 0}; Major < To.Major && !Plans.contains(First))
        Plans[First] = planFates(Entries, From, First);
}

bool ListFixer::isAtFault(const Entry &Each) const {
  return llvm::any_of(Each.Mentions, [&](const Mention &One) {
    return !isSupported(One.Target, To) && !(One.Marks & build::Doubtful);
  });
}

/// Whether one guard can hold the statements of both entries.
static bool areInOneRun(const Entry &Upper, const Entry &Lower) {
  if (Upper.In != Lower.In)
    return false;
  auto LineOf = [&](unsigned Offset) {
    return Upper.file().position(Offset).Line;
  };
  const Layout::Statement *Above = Upper.Statement, *Below = Lower.Statement;
  if (!Above || !Below)
    return Upper.sharesListWith(Lower) ||
           LineOf(Upper.offset()) == LineOf(Lower.offset());
  unsigned Start = Lower.Parts.empty()
                       ? Below->Range.Begin
                       : std::min(Below->Range.Begin, Lower.Parts[0].Begin);
  return Above == Below ||
         (Above->assigns() && Below->assigns() && Above->ownsLines() &&
          Below->ownsLines() && Above->Block == Below->Block &&
          LineOf(Above->Range.End - 1) + 1 == LineOf(Start));
}

ArrayRef<Entry> ListFixer::groupOf(const Mention &Fault) const {
  const Entry *Own =
      llvm::partition_point(ArrayRef(Entries), [&](const Entry &Each) {
        return std::pair(Each.file().path(),
                         Each.Mentions.back().Number.Range.Begin) <
               std::pair(Fault.Number.File->path(), Fault.Number.Range.Begin);
      });
  // Goes over the sound entries of a statement, but not over a sound statement.
  auto Farthest = [&](int Step, const Entry *End) {
    const Entry *Reached = Own;
    for (const Entry *Each = Own; Each != End; Each += Step) {
      const Entry *Next = Each + Step;
      if (!areInOneRun(*std::min(Each, Next), *std::max(Each, Next)) ||
          (Next->Statement != Each->Statement &&
           Each->Statement != Reached->Statement))
        break;
      if (isAtFault(*Next) || Next->Statement == Reached->Statement)
        Reached = Next;
    }
    return Reached;
  };
  return {Farthest(-1, &Entries.front()), Farthest(1, &Entries.back()) + 1};
}

static bool isSpelledOut(const Mention &Each) {
  std::string Text = Each.Number.File->text(Each.Number.Range).str();
  llvm::erase(Text, '.');
  return Text == Each.Target.str() || llvm::isAlpha(Text[0]);
}

StringRef ListFixer::obstacleIn(ArrayRef<Entry> Group) const {
  for (const Entry &Each : Group)
    for (const Mention &One : Each.Mentions) {
      if (isSupported(One.Target, To))
        continue;
      if (!isSpelledOut(One))
        return "the number is computed; change what it is computed from";
      if (!isGone(One.Target, To))
        return "only you know which GPU is meant; correct the number";
    }
  std::optional<Release> Only = Group[0].In->layout().Toolkit;
  const catalog::GpuGeneration *Oldest =
      catalog::findGpuGeneration(oldestTarget(To).Number);
  if (Only && Oldest && Only < Oldest->FirstToolkit)
    return "the project imports a toolkit that has none of the new targets; "
           "move it to the new one first";
  return Group[0].In->objection();
}

static std::string spelling(const Fate &Decided, const Mention &Number) {
  std::string Text = Decided.New->str();
  StringRef Old = Number.Number.File->text(Number.Number.Range);
  if (Old.contains('.') || llvm::isAlpha(Old[0]))
    Text.insert(std::to_string(Decided.New->Number).size() - 1, ".");
  // The name of a family stands for its PTX too.
  if (llvm::isAlpha(Old[0]) && Number.In == Mention::Syntax::TorchList &&
      !Number.Number.File->text()
           .substr(Number.Number.Range.End)
           .starts_with("+PTX"))
    return Text + "+PTX";
  return Decided.OnlyPtx ? Text + "-virtual" : Text;
}

static std::string quotedName(const SourceFile &File) {
  return ("'" + llvm::sys::path::filename(File.path()) + "'").str();
}

std::string ListFixer::dependenceOn(ArrayRef<Entry> Group,
                                    bool HasOtherReader) {
  auto Stays = [&](const Entry &Each) {
    auto Decided = fates(To).find(&Each);
    return Decided == fates(To).end() || Decided->second.New;
  };
  bool LeavesOne = llvm::count_if(Group, Stays) < 2;
  for (const Entry &Each : Group) {
    auto Decided = fates(To).find(&Each);
    if (Decided == fates(To).end())
      continue;
    std::optional<Architecture> New = Decided->second.New;
    if (!New && holdsPosition(Build, Index, Each, LeavesOne))
      return "the list is read by position; remove the item, and those that "
             "go with it in other lists";
    if (New && HasOtherReader &&
        lacksEntryFor(Build, Index, Each,
                      spelling(Decided->second, Each.Mentions[0])))
      return "each item is looked up, and " + describe(*New) +
             ", which must take this one's place, has no entry; add one, and "
             "fix again";
    if (auto Source =
            New ? Branches.unreadyFor(Each, New->Number) : std::nullopt;
        Source && Source->Stops)
      return quotedName(*Source->File) + " " + Source->Fault + " " +
             describe(*New) +
             ", which must take this one's place; port it, and fix again";
    if (!HasOtherReader)
      continue;
    if (std::string Failure = failureWithout(
            Each, New ? spelling(Decided->second, Each.Mentions[0]) : "");
        !Failure.empty())
      return Failure + "; port that, and fix again";
    if (auto Macro = New ? macroMatchedBy(Build, Each) : std::nullopt)
      return quotedName(*Macro->User) + " picks its code by this number, as '" +
             Macro->Name.str() + "'; provide for " + describe(*New) +
             " there, and give newer toolkits that target";
    if (std::string Name = nameFormedOf(Build, Each, New.has_value());
        !Name.empty())
      return "the build forms the name '" + Name +
             "' of this item, and the project relies on it; port that code, "
             "then remove the item";
  }
  return "";
}

/// Whether \p Line runs a compiler by a path within the project: a script of
/// its own, or a toolkit that is not there until the build has fetched it.
static bool runsOwnCompiler(const build::Command &Line) {
  return Line.Program == build::Tool::Nvcc &&
         llvm::any_of(Line.Words, [](const build::Word &Each) {
           StringRef Path = StringRef(Each.Text).ltrim("@-+");
           return Path.ends_with("/nvcc") && !Path.contains('=') &&
                  (Path.starts_with("${CURDIR}") ||
                   Path.starts_with("${PWD}") ||
                   !StringRef("/$~").contains(Path[0]));
         });
}

std::string ListFixer::doubtAboutSources(ArrayRef<Entry> Group) {
  for (const Entry &Each : Group) {
    std::optional<Architecture> New = fates(To).lookup(&Each).New;
    if (auto Source =
            New ? Branches.unreadyFor(Each, New->Number) : std::nullopt)
      return quotedName(*Source->File) + " " + Source->Fault + " " +
             describe(*New);
  }
  return "";
}

/// The older numbers just before a removed entry, which the build filters out.
static void removeFiltered(const Entry &Removed, ArrayRef<Entry> Group,
                           Release Under, std::vector<Change> &Changes) {
  if (!Removed.Items || Removed.Mentions[0].Item)
    return;
  ArrayRef<Layout::Item> Items = Removed.Items->List->Items;
  for (const Layout::Item &Each :
       llvm::reverse(Items.take_front(Removed.Items->First))) {
    std::optional<Architecture> Target =
        Architecture::parse(Removed.file().text(Each.Text));
    if (!Target || !catalog::findGpuGeneration(Target->Number) ||
        !isGone(*Target, Under) || llvm::any_of(Group, [&](const Entry &Other) {
          return Each.Whole.contains(Other.offset());
        }))
      return;
    Changes.push_back({Each.Text, std::nullopt});
  }
}

std::vector<Change> ListFixer::changesOf(ArrayRef<Entry> Group, Release Under) {
  std::vector<Change> Changes;
  for (const Entry &Each : Group) {
    auto Decided = fates(Under).find(&Each);
    if (Decided == fates(Under).end())
      continue;
    if (!Decided->second.New) {
      removeFiltered(Each, Group, Under, Changes);
      for (ByteRange Part : Each.Parts)
        Changes.push_back({Part, std::nullopt});
      continue;
    }
    for (const Mention &One : Each.Mentions)
      if (isGone(One.Target, Under) &&
          (Changes.empty() || Changes.back().Range != One.Number.Range))
        Changes.push_back({One.Number.Range, spelling(Decided->second, One)});
  }
  return Changes;
}

/// It has no variants if no toolkit from --from on accepts a dropped entry.
build::GuardRequest ListFixer::requestFor(ArrayRef<Entry> Group) {
  build::GuardRequest Request;
  Request.OlderAccept = true;
  std::set<unsigned> Majors;
  for (const Entry &Each : Group) {
    Majors.merge(majorsToTell(Each, To));
    for (const Mention &One : Each.Mentions) {
      if (!llvm::is_contained(Request.Consumers, One.Reaches))
        Request.Consumers.push_back(One.Reaches);
      Request.OlderAccept &= !newName(One.Target, To);
    }
  }
  if (Majors.empty() || *Majors.rbegin() <= From.Major)
    return Request;
  for (unsigned Major : Majors)
    Request.Variants.push_back(
        {Major,
         changesOf(Group, Major == *Majors.rbegin() ? To : Release{Major, 0})});
  Request.FirstUse = Group[0].offset();
  for (const Entry &Each : Entries)
    if (Each.In == Group[0].In && isAtFault(Each)) {
      Request.FirstUse = std::min(Request.FirstUse, Each.offset());
      Request.LastUse = Each.offset();
      Majors.merge(majorsToTell(Each, To));
    }
  Request.HasSeveralMajors = Majors.size() > 1;
  return Request;
}

build::Proposal ListFixer::raiseFloor(const build::Editor &In,
                                      const build::GuardRequest &Request) {
  build::Proposal Made = In.raiseFloor(Request, oldestTarget(To).Number);
  // The bound hides the items of every list, also of one that needs a new item.
  if (!Made.Edits.empty() && Made.Caveat.empty() &&
      llvm::any_of(fates(To), [&](const auto &Decided) {
        return Decided.second.New &&
               llvm::any_of(Decided.first->Mentions, [&](const Mention &One) {
                 return llvm::is_contained(Request.Consumers, One.Reaches);
               });
      }))
    Made.Caveat = "check that the new lower bound leaves each list a target";
  return Made;
}

/// Whether a build that does not include \p File gets the list from it.
static bool leavesItsBuild(const SourceFile &File,
                           const build::GuardRequest &Request,
                           const build::BuildModel &Build) {
  return llvm::any_of(Request.Consumers, [&](const build::Command *Each) {
    return Each->Root != &File &&
           !llvm::is_contained(Build.filesReadFrom(*Each->Root), &File);
  });
}

void ListFixer::repair(Finding &Found, const Mention &Fault) {
  ArrayRef<Entry> Group = groupOf(Fault);
  Found.ByHand = obstacleIn(Group).str();
  if (!Found.ByHand.empty())
    return;
  std::vector<const Entry *> Changing;
  for (const Entry &Each : Group)
    if (fates(To).contains(&Each))
      Changing.push_back(&Each);
  std::string OtherReader = Readers.doubtAbout(Changing);
  Found.ByHand = dependenceOn(Group, !OtherReader.empty());
  if (!Found.ByHand.empty())
    return;

  std::vector<Mention> Gone;
  std::set<Architecture> New, Unserved;
  bool Guesses = false, LeavesDefault = false, RaisesFloor = false;
  for (const Entry &Each : Group) {
    llvm::copy_if(Each.Mentions, std::back_inserter(Gone),
                  [&](const Mention &One) { return isGone(One.Target, To); });
    Fate Decided = fates(To).lookup(&Each);
    if (Decided.New)
      New.insert(*Decided.New);
    for (unsigned Gpu : Decided.Unserved)
      Unserved.insert({Gpu, 0});
    Guesses |= Decided.IsGuess;
    LeavesDefault |= Decided.LeavesDefault;
  }
  auto Names = [](const std::set<Architecture> &Targets) {
    return describe(std::vector(Targets.begin(), Targets.end()));
  };
  std::string Faults = describe(targetsOf(Gone));
  std::string Title = New.empty() ? "remove " + Faults
                                  : "replace " + Faults + " with " + Names(New);

  const build::Editor &In = *Group[0].In;
  build::GuardRequest Request = requestFor(Group);
  build::Proposal Made{{In.apply(changesOf(Group, To))}, ""};
  if (!Request.Variants.empty() && In.canGuard()) {
    Made = New.empty() ? raiseFloor(In, Request) : build::Proposal();
    RaisesFloor = !Made.Edits.empty();
    if (!RaisesFloor)
      Made = In.guard(Request);
    if (!Made.Edits.empty() && Made.Caveat.empty() &&
        llvm::any_of(Request.Consumers, [](const build::Command *Each) {
          return runsOwnCompiler(*Each);
        }))
      Made.Caveat = "check that the project's own nvcc is there, and tells its "
                    "version, where the guard asks";
    if (!Made.Edits.empty() && Made.Caveat.empty() &&
        leavesItsBuild(Group[0].file(), Request, Build))
      Made.Caveat = "check that this script finds the compiler of the build "
                    "that takes its output";
    Title = "keep " + Faults + " for older toolkits only" +
            (New.empty() ? "" : ", and give newer ones " + Names(New));
  } else if (!Request.Variants.empty()) {
    Made.Caveat = "this file cannot ask for the toolkit's version, so older "
                  "toolkits lose these targets too";
    if (llvm::any_of(
            New, [&](Architecture Each) { return !isSupported(Each, From); })) {
      Found.ByHand = "no toolkit accepts both names, and this file cannot ask "
                     "for the toolkit's version; pass the name in from outside";
      return;
    }
  }
  if (!Made.Edits.empty() && !Unserved.empty())
    Made.Caveat += (Made.Caveat.empty() ? "" : "; ") +
                   ("nothing in the new list runs on " + Names(Unserved));
  else if (!Made.Edits.empty() && Made.Caveat.empty() && Guesses)
    Made.Caveat = "check that " + Names(New) + " is the GPU that you want";
  else if (!Made.Edits.empty() && Made.Caveat.empty() && LeavesDefault)
    Made.Caveat = "check that nvcc's default target is the GPU that you want";
  // One command that is known to take the list is enough.
  if (!Made.Edits.empty() && Made.Caveat.empty() && !Gone.empty() &&
      llvm::none_of(Gone,
                    [](const Mention &One) { return One.ListGuess.empty(); }))
    Made.Caveat = "check that, " + Gone[0].ListGuess;
  if (!Made.Edits.empty() && Made.Caveat.empty() && !RaisesFloor)
    Made.Caveat = OtherReader.empty() ? doubtAboutSources(Group) : OtherReader;
  if (!Made.Edits.empty() && Made.Caveat.empty() && !Gone.empty())
    Made.Caveat = doubtAboutCondition(Gone[0], Build);
  Made.offer(Found, Title);
}

} // namespace cudamigrate::arch
