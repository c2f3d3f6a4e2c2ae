#include "checks/build/dialects/Editor.h"
#include "checks/build/dialects/script/ListedNames.h"
#include "checks/build/dialects/script/PythonProbe.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

namespace {
/// Guards with conditional expressions, on a constant that PythonProbe defines.
class PythonEditor final : public Editor {
public:
  using Editor::Editor;

  bool canGuard() const override { return true; }

  Proposal guard(const GuardRequest &Request) const override {
    std::vector<const Statement *> Subjects = subjectsOf(Request);
    if (Subjects.empty())
      return {};
    Proposal Made;
    PythonProbe Probe(File, Places, *ordersOf(Request).front(),
                      *Subjects.front(), Request);
    if (!Probe.Obstacle.empty())
      return Proposal::refusal(Probe.Obstacle);
    std::map<unsigned, std::string> Names;
    std::vector<std::pair<std::string, unsigned>> Missing;
    for (const Variant &Each : Request.Variants) {
      std::string &Name = Names[Each.Major] = Probe.existingName(Each.Major);
      if (Name.empty())
        Missing.emplace_back(
            Name = freshName("BEFORE_CUDA_" + Twine(Each.Major)), Each.Major);
    }
    Made.Caveat = Probe.Caveat;
    if (!Missing.empty() && Made.Caveat.empty() && namesAreListed(File, Model))
      Made.Caveat =
          "a script goes through this one's names, which now include '" +
          Missing[0].first + "'";
    if (!Missing.empty())
      Made.Edits.push_back(Probe.define(Missing));

    ByteRange Lines = linesOf(Subjects);
    bool EmptiesAppend =
        llvm::any_of(Request.Variants.back().Changes, [&](const Change &Each) {
          return !Each.Text && appenderOf(Each.Range);
        });
    if (EmptiesAppend || (Subjects.front()->ownsLines() &&
                          versionsOf(Lines, Request).back().empty())) {
      Chain Syntax{[&](unsigned Major, bool IsFirst) {
                     return (IsFirst ? "if " : "elif ") + Names[Major] + ":";
                   },
                   "else:", ""};
      Made.Edits.push_back(
          replaceText(File, Lines, wrapped(Syntax, Request, Subjects)));
      return Made;
    }
    std::vector<Site> Sites = sitesOf(Request);
    if (Sites.empty())
      return {};
    for (const Site &Each : Sites)
      Made.Edits.push_back(choice(Each, Names, Request));
    return Made;
  }

  Proposal addSubdirectory(const Subdirectory &Added) const override {
    const Layout::Item *Element = elementAround(Added.At);
    if (!Element)
      return {};
    // An option may have its directory in the next element.
    std::string Option;
    unsigned Start = Added.At;
    if (!Added.Option.empty() && File.text(Element->Text) == Added.Option &&
        Added.Tail.File == &File) {
      const Layout::Item *Next = elementAfter(*Element);
      if (!Next)
        return {};
      Option = (File.text(Element->Whole) + ", ").str();
      Element = Next;
      Start = Next->Whole.Begin;
    }
    StringRef Whole = File.text(Element->Whole);
    std::optional<Run> Atom = itemAround(
        Added.Tail.File == &File ? Added.Tail.Range.Begin : Added.At);
    // The directory must end in a string of the element.
    unsigned End = Atom ? Atom->List->Items[Atom->First].Text.End : 0;
    if (Added.Tail.File != &File ||
        !Element->Whole.contains(Added.Tail.Range.Begin) ||
        Whole.contains(" for ") ||
        (!Added.Option.empty() &&
         !covers(Element->Whole, {Start, Added.Tail.Range.End})))
      return {};
    std::string Below =
        (File.text({Element->Whole.Begin, End}).rtrim('/') + "/" + Added.Name +
         File.text({End, Element->Whole.End}))
            .str();
    if (Added.MustExist && (!Added.Option.empty() || !importsOs()))
      return Proposal::refusal(
          "the build rejects a directory that does not exist");
    if (Added.MustExist)
      Below = "*filter(os.path.isdir, [" + Below + "])";
    return {{insertText(File, Element->Whole.End, ", " + Option + Below)}, ""};
  }

  Proposal replaceInResult(ByteRange At, StringRef Old,
                           StringRef New) const override {
    std::optional<ByteRange> Widest;
    for (ByteRange Each : Places.Templates)
      if (covers(Each, At) && (!Widest || covers(Each, *Widest)))
        Widest = Each;
    if (!Widest)
      return {};
    bool IsAtom = llvm::any_of(Places.Lists, [&](const Layout::List &Each) {
      return Each.Is == Layout::List::Fixed && Each.range() == *Widest;
    });
    std::string Text = File.text(*Widest).str();
    return {{replaceText(File, *Widest,
                         (IsAtom ? Text : "(" + Text + ")") + ".replace(\"" +
                             Old + "\", \"" + New + "\")")},
            ""};
  }

private:
  /// A literal that changes, or elements of which some go.
  struct Site {
    ByteRange Range;
    bool IsElements = false;
  };

  StringRef emptyStatement() const override { return "pass"; }
  StringRef usualIndentation() const override { return "    "; }

  /// The narrowest element of a list or tuple around \p Offset.
  const Layout::Item *elementAround(unsigned Offset) const {
    const Layout::Item *Found = nullptr;
    for (const Layout::List &List : Places.Lists)
      if (List.Is == Layout::List::Elements || List.Is == Layout::List::Tuple)
        for (const Layout::Item &Each : List.Items)
          if (Each.Whole.contains(Offset) &&
              (!Found || covers(Found->Whole, Each.Whole)))
            Found = &Each;
    return Found;
  }

  const Layout::Item *elementAfter(const Layout::Item &Element) const {
    for (const Layout::List &List : Places.Lists)
      for (const Layout::Item &Each : llvm::drop_end(List.Items))
        if (&Each == &Element)
          return std::next(&Each);
    return nullptr;
  }

  std::optional<Site> siteOf(const Change &One) const {
    std::optional<Run> Items = One.Text ? std::nullopt : runAt(One.Range);
    if (Items && Items->List->Is != Layout::List::Fields)
      return Site{Items->range(), true};
    for (const Layout::List &Literal : Places.Lists)
      if (Literal.Is == Layout::List::Fixed &&
          covers(Literal.range(), One.Range))
        return Site{Literal.range(), false};
    return std::nullopt;
  }

  std::vector<Site> sitesOf(const GuardRequest &Request) const {
    std::vector<Site> Sites, Joined;
    for (const Variant &Each : Request.Variants)
      for (const Change &One : Each.Changes)
        if (std::optional<Site> Found = siteOf(One))
          Sites.push_back(*Found);
        else
          return {};
    llvm::sort(Sites, [](const Site &A, const Site &B) {
      return std::tuple(A.Range.Begin, B.Range.End, B.IsElements) <
             std::tuple(B.Range.Begin, A.Range.End, A.IsElements);
    });
    for (const Site &Each : Sites) {
      if (!Joined.empty() && covers(Joined.back().Range, Each.Range))
        continue;
      // Neighbours on one line that go together share their condition.
      if (!Joined.empty() && Request.Variants.size() == 1 &&
          Joined.back().IsElements && Each.IsElements &&
          File.text({Joined.back().Range.End, Each.Range.Begin}).trim(' ') ==
              ",")
        Joined.back().Range.End = Each.Range.End;
      else
        Joined.push_back(Each);
    }
    return Joined;
  }

  Edit choice(const Site &Changed, std::map<unsigned, std::string> &Names,
              const GuardRequest &Request) const {
    std::vector<std::string> Texts = versionsOf(Changed.Range, Request);
    std::string Chosen;
    auto Value = [&](size_t I) {
      return Changed.IsElements ? "[" + Texts[I] + "]" : Texts[I];
    };
    for (auto [I, Each] : llvm::enumerate(Request.Variants))
      if (Texts[I] != Texts[I + 1])
        Chosen += Value(I) + " if " + Names[Each.Major] + " else ";
    Chosen += Value(Texts.size() - 1);
    const Layout::Item *Element = elementAround(Changed.Range.Begin);
    if (Changed.IsElements || !Element || Element->Whole != Changed.Range)
      Chosen = (Changed.IsElements ? "*(" : "(") + Chosen + ")";
    return replaceText(File, Changed.Range, Chosen);
  }

  bool importsOs() const {
    return llvm::any_of(Places.Statements, [](const Statement &Each) {
      return Each.Is == Statement::Imports && Each.Name == "os" && !Each.Block;
    });
  }
};
} // namespace

std::unique_ptr<Editor> makePythonEditor(const SourceFile &File,
                                         const Layout &Places,
                                         const BuildModel &Model) {
  return std::make_unique<PythonEditor>(File, Places, Model);
}

} // namespace cudamigrate::build
