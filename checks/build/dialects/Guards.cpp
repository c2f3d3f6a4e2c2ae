// The parts of Editor that the guards of several languages share.

#include "checks/build/dialects/Editor.h"
#include "checks/build/dialects/RunOrder.h"
#include "checks/build/model/BuildModel.h"
#include "checks/catalog/Catalog.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

std::string releasePattern(unsigned Major) {
  unsigned Tens = Major / 10;
  return ("release (" + Twine(Tens) + "[" + Twine(Major % 10) + "-9]|[" +
          Twine(Tens + 1) + "-9][0-9])")
      .str();
}

bool Editor::runsWith(const Statement &Sure, const Statement &Other,
                      unsigned Major) const {
  return llvm::all_of(Places.nestingOf(Sure.Block), [&](unsigned Block) {
    return Places.encloses(Block, Other.Block) ||
           llvm::all_of(catalog::releases(), [&](Release Each) {
             return Each.Major < Major || enters(Block, Each) == true;
           });
  });
}

bool Editor::isOnlyFrom(const Statement &Subject, unsigned Major) const {
  return llvm::any_of(Places.nestingOf(Subject.Block), [&](unsigned Block) {
    return catalog::releases().front().Major < Major &&
           llvm::all_of(
               catalog::releases(),
               [&](Release Each) {
                 return Each.Major >= Major || enters(Block, Each) == false;
               });
  });
}

std::vector<std::string> Editor::versionsOf(ByteRange Range,
                                            const GuardRequest &Request) const {
  std::vector<std::string> Texts{File.text(Range).str()};
  for (const Variant &Each : Request.Variants)
    Texts.push_back(rewritten(Range, Each.Changes));
  return Texts;
}

std::vector<const Layout::Statement *>
Editor::subjectsOf(const GuardRequest &Request) const {
  std::vector<const Statement *> Subjects;
  for (const Variant &Each : Request.Variants)
    for (const Change &One : Each.Changes)
      Subjects.push_back(Places.statementAt(One.Range.Begin));
  if (llvm::is_contained(Subjects, nullptr))
    return {};
  llvm::sort(Subjects);
  Subjects.erase(llvm::unique(Subjects), Subjects.end());
  return Subjects;
}

ByteRange Editor::linesOf(ArrayRef<const Statement *> Subjects) const {
  return {File.lineAround(Subjects.front()->Range.Begin).Begin,
          File.lineAround(Subjects.back()->Range.End - 1).End};
}

std::string Editor::indentationStep() const {
  for (const Statement &Each : Places.Statements)
    if (Each.StartsLine && Places.nestingOf(Each.Block).size() == 1)
      if (StringRef Margin = File.indentationAt(Each.Range.Begin);
          !Margin.empty())
        return Margin.str();
  // A file without blocks shows its habit where a statement goes on.
  for (const Statement &Each : Places.Statements)
    if (Each.StartsLine && !Each.GoesOn &&
        File.text(Each.Range).split('\n').second.starts_with("\t") &&
        File.language() == Language::CMake)
      return "\t";
  return usualIndentation().str();
}

std::string Editor::ladder(const Chain &Syntax, const GuardRequest &Request,
                           ArrayRef<std::string> Bodies,
                           StringRef Margin) const {
  while (Bodies.back().empty())
    Bodies = Bodies.drop_back();
  std::vector<std::string> Lines;
  for (auto [I, Body] : llvm::enumerate(Bodies)) {
    Lines.push_back(Margin.str() +
                    (I < Request.Variants.size()
                         ? Syntax.Before(Request.Variants[I].Major, I == 0)
                         : Syntax.Else));
    Lines.push_back(indentationStep() +
                    (Body.empty() ? (Margin + emptyStatement()).str() : Body));
  }
  if (!Syntax.End.empty())
    Lines.push_back((Margin + Syntax.End).str());
  return llvm::join(Lines, "\n");
}

std::string Editor::wrapped(const Chain &Syntax, const GuardRequest &Request,
                            ArrayRef<const Statement *> Subjects) const {
  ByteRange Lines = linesOf(Subjects);
  // Indentation would change a string that goes on in the next line.
  bool MayIndent = llvm::none_of(Places.Lists, [&](const Layout::List &List) {
    return covers(Lines, List.range()) &&
           llvm::any_of(List.Items, [&](const Layout::Item &Each) {
             return File.text(Each.Whole).contains('\n');
           });
  });
  std::vector<std::string> Bodies;
  for (const std::string &Text : versionsOf(Lines, Request))
    Bodies.push_back(
        llvm::join(llvm::split(StringRef(Text).rtrim("\r\n"), '\n'),
                   MayIndent ? "\n" + indentationStep() : "\n"));
  return ladder(Syntax, Request, Bodies, File.indentationAt(Lines.Begin));
}

ByteRange Editor::extentOf(const GuardRequest &Request) {
  ByteRange Changed{~0U, 0};
  for (const Variant &Each : Request.Variants)
    for (const Change &One : Each.Changes)
      Changed = {std::min(Changed.Begin, One.Range.Begin),
                 std::max(Changed.End, One.Range.End)};
  return Changed;
}

bool Editor::isTooLongToCopy(const Statement &Subject,
                             const GuardRequest &Request) const {
  constexpr size_t MostLinesToRepeat = 3;
  size_t Breaks = File.text(Subject.Range).count('\n');
  // The items of a list are repeated in a variable too.
  size_t Needed = Subject.Is == Statement::Runs
                      ? 0
                      : File.text(extentOf(Request)).count('\n');
  return Breaks >= Needed + MostLinesToRepeat;
}

ArrayRef<Layout::Item>
Editor::worthHoisting(const Statement &Subject,
                      const GuardRequest &Request) const {
  if (!Subject.StartsLine ||
      (Subject.ownsLines() && !isTooLongToCopy(Subject, Request)))
    return {};
  ByteRange Changed = extentOf(Request);
  ArrayRef<Layout::Item> Words = Places.wordsOf(Subject);
  if (Words.empty() || Changed.Begin < Words[0].Whole.Begin)
    return {};
  Words = Words
              .drop_while(
                  [&](auto &Each) { return Each.Whole.End <= Changed.Begin; })
              .take_while(
                  [&](auto &Each) { return Each.Whole.Begin < Changed.End; });
  // A comment would swallow what closes the assignment.
  bool HasComment = llvm::any_of(Words, [&](const Layout::Item &Each) {
    return &Each != Words.begin() &&
           File.text({(&Each)[-1].Whole.End, Each.Whole.Begin}).contains('#');
  });
  return HasComment ? ArrayRef<Layout::Item>() : Words;
}

std::string Editor::freshName(const Twine &Stem) const {
  std::string Name = Stem.str();
  for (unsigned Number = 2; File.text().contains(Name); ++Number)
    Name = (Stem + "_" + Twine(Number)).str();
  return Name;
}

const RunOrder &Editor::orderFrom(const SourceFile &Root) const {
  const auto &Shared = Model.memo().get<RunOrder>(
      "order from " + Root.path(), [&] { return RunOrder(Model, Root, Root); });
  if (Shared.reaches(File))
    return Shared;
  std::unique_ptr<RunOrder> &Known = Orders[&Root];
  if (!Known)
    Known = std::make_unique<RunOrder>(Model, Root, File);
  return *Known;
}

std::vector<const RunOrder *>
Editor::ordersOf(const GuardRequest &Request) const {
  std::vector<const RunOrder *> Found;
  // A script whose output another build takes runs by itself.
  for (const Command *Each : Request.Consumers)
    if (const RunOrder *Order = &orderFrom(
            llvm::is_contained(Model.filesReadFrom(*Each->Root), &File)
                ? *Each->Root
                : File);
        !llvm::is_contained(Found, Order))
      Found.push_back(Order);
  return Found;
}

} // namespace cudamigrate::build
