#include "checks/arch/Entries.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::arch {

using build::Editor;
using build::Layout;

/// The item around a number that stands by itself: 61-real, sm_61, 6.1+PTX.
static std::optional<ByteRange> bareItem(const Mention &Each,
                                         const Editor &In) {
  std::optional<Editor::Run> Around = In.itemAround(Each.Number.Range.Begin);
  if (!Around)
    return std::nullopt;
  const Layout::Item &Item = Around->List->Items[Around->First];
  const SourceFile &File = *Each.Number.File;
  ByteRange Range{Item.Value, Item.Text.End};
  // FindCUDA's 21(20) names the PTX from which the code is made.
  static const llvm::Regex WithPtx(R"(^[0-9.]+\([0-9.]+\)$)");
  if (WithPtx.match(File.text(Range)))
    return Range;
  if (!build::covers(Range, Each.Number.Range) ||
      !llvm::is_contained({"", "sm_", "compute_"},
                          File.text({Range.Begin, Each.Number.Range.Begin})) ||
      !llvm::is_contained({"", "+PTX", "-real", "-virtual"},
                          File.text({Each.Number.Range.End, Range.End})))
    return std::nullopt;
  return Range;
}

/// What the statement before \p Value appends, if that is the flag's name.
static std::optional<ByteRange>
flagAppendedBefore(const Layout::Statement &Value, const SourceFile &File,
                   const Editor &In) {
  if (&Value == In.layout().Statements.data() ||
      In.appenderOf(Value.Added) != &Value)
    return std::nullopt;
  const Layout::Statement &Before = *std::prev(&Value);
  if (In.appenderOf(Before.Added) != &Before || Before.Name != Value.Name ||
      Before.Block != Value.Block ||
      catalog::ruleValue("architecture-flag", File.text(Before.Added)) !=
          "pair")
    return std::nullopt;
  return Before.Added;
}

static Entry entryAt(const Mention &Each, const Editor &In) {
  Entry Made;
  Made.In = &In;
  Made.Statement = In.layout().statementAt(Each.Number.Range.Begin);
  bool IsFlag = Each.In == Mention::Syntax::Gencode && Each.Item;
  if (Each.In == Mention::Syntax::SoleFlag && Each.Item) {
    Made.Items = In.runAt(Each.Item.Range);
    return Made;
  }
  if (Made.Statement && !Each.Item)
    if (auto Flag =
            flagAppendedBefore(*Made.Statement, *Each.Number.File, In)) {
      Made.Parts = {*Flag, Made.Statement->Added};
      Made.MayBeLast = true;
      return Made;
    }
  std::optional<ByteRange> Range =
      Each.Item ? Each.Item.Range : bareItem(Each, In);
  if (!Range)
    return Made;
  Made.Items = In.runAt(*Range);
  if (!Made.Items)
    return Made;
  Made.Parts = {*Range};
  // An empty string is not the same as no argument.
  const Layout::List &List = *Made.Items->List;
  bool IsAllOfText =
      List.Is == Layout::List::Fields && Made.Items->range() == List.range();
  bool IsAppended = Made.Statement &&
                    Made.Statement->Is == Layout::Statement::Appends &&
                    Made.Statement->Added.contains(Range->Begin) &&
                    List.Is != Layout::List::Tuple;
  Made.MayBeLast = !Made.Items->IsPrefixed &&
                   (In.appenderOf(*Range) || (IsFlag && !IsAllOfText) ||
                    (IsAppended && !IsAllOfText &&
                     Made.Statement->Added.Begin >= List.range().Begin));
  return Made;
}

static bool areNeighbours(const Entry &Left, const Entry &Right) {
  return Left.sharesListWith(Right) && !Left.Parts.empty() &&
         !Right.Parts.empty() && Left.Items->Last + 1 == Right.Items->First;
}

std::vector<Entry> entriesOf(ArrayRef<Mention> InFile, const Editor &In) {
  std::vector<Entry> All;
  while (!InFile.empty()) {
    Entry &Next = All.emplace_back(entryAt(InFile[0], In));
    unsigned End =
        Next.Parts.empty() ? InFile[0].Number.Range.End : Next.Parts.back().End;
    Next.Mentions = InFile.take_while([&](const Mention &Each) {
      return &Each == InFile.begin() || Each.Number.Range.Begin < End;
    });
    InFile = InFile.drop_front(Next.Mentions.size());
  }
  // An item among other words may be the value of an option.
  for (auto [I, Each] : llvm::enumerate(All))
    if (!Each.MayBeLast && !(I > 0 && areNeighbours(All[I - 1], Each)) &&
        !(I + 1 < All.size() && areNeighbours(Each, All[I + 1])))
      Each.Parts.clear();
  return All;
}

/// Whether \p Sure is the one value of a variable that stands beside each use
/// of the variable of \p Other, as in `FLAGS = $(SM50) $(SM80)`.
static bool isReadBeside(const Entry &Sure, const Entry &Other) {
  const Layout &Places = Sure.In->layout();
  const SourceFile &File = Sure.file();
  auto HasWord = [&](const Layout::Statement &Reader, StringRef Name) {
    return llvm::any_of(Places.wordsOf(Reader), [&](const Layout::Item &Word) {
      ArrayRef<ByteRange> Read = Places.referencesIn(Word.Whole);
      return Read.size() == 1 && File.text(Read[0]) == Name;
    });
  };
  bool IsRead = false;
  for (const Layout::Statement &Each : Places.Statements) {
    bool Reads =
        llvm::any_of(Places.referencesIn(Each.Range), [&](ByteRange Name) {
          return File.text(Name) == Other.Statement->Name;
        });
    if ((Reads && !HasWord(Each, Sure.Statement->Name)) ||
        (Each.assigns() && Each.Name == Sure.Statement->Name &&
         &Each != Sure.Statement))
      return false;
    IsRead |= Reads;
  }
  return IsRead;
}

/// Whether the statement of \p Each gives it whenever it runs: it stands in no
/// function or expansion, such as $(if) or $<CONFIG>, and in a script's
/// statement there are only strings and lists of them.
static bool standsPlainly(const Entry &Each) {
  static const llvm::Regex OnlyStrings(
      "^(\\.append|\\.extend)?"
      "([][(),+=[:space:]]|\"[^\"]*\"|'[^']*'|#[^\n]*\n)*$");
  const Layout::Statement &Around = *Each.Statement;
  ArrayRef<Layout::Item> Words = Each.In->layout().wordsOf(Around);
  if (Words.empty())
    return OnlyStrings.match(
        Each.file().text(Around.Range).substr(Around.Name.size()));
  StringRef Before = Each.file().text(
      {std::min(Words[0].Whole.Begin, Each.offset()), Each.offset()});
  return !Before.contains('`') && Before.count('(') == Before.count(')') &&
         Before.count('{') == Before.count('}') &&
         Before.count('<') == Before.count('>');
}

bool Entry::accompanies(const Entry &Other, unsigned Major) const {
  if (sharesListWith(Other) || llvm::none_of(Mentions, [](const Mention &Each) {
        return Each.Marks & (build::Switched | build::Doubtful);
      }))
    return true;
  if (In != Other.In || !Statement || !Other.Statement ||
      Statement == Other.Statement || !Statement->assigns() ||
      !Other.Statement->assigns() ||
      !In->runsWith(*Statement, *Other.Statement, Major) ||
      !standsPlainly(*this))
    return false;
  if (Statement->Name != Other.Statement->Name)
    return isReadBeside(*this, Other);
  // Both add to one variable, which nothing may reset between them.
  auto [First, Last] = std::minmax(Statement, Other.Statement);
  return std::all_of(First + 1, Last + 1, [&](const Layout::Statement &Each) {
    return !Each.assigns() || Each.Name != Statement->Name ||
           Each.Is == Layout::Statement::Appends;
  });
}

} // namespace cudamigrate::arch
