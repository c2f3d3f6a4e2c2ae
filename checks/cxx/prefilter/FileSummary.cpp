#include "checks/cxx/prefilter/FileSummary.h"
#include "checks/catalog/Rules.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::cxx {

/// The first three bytes, which every prefix has, as a number.
static unsigned startOf(StringRef Word) {
  const unsigned char *Bytes = Word.bytes_begin();
  return Bytes[0] << 16 | Bytes[1] << 8 | Bytes[2];
}

/// The first of \p Sorted whose start is not below that of \p Word.
template <typename Range> static auto placeOf(StringRef Word, Range &Sorted) {
  return llvm::partition_point(Sorted, [&](const auto &Each) {
    return startOf(Each.first) < startOf(Word);
  });
}

void Triggers::add(StringRef Prefix, CheckSet Checks) {
  Starts.insert(Prefix);
  All.emplace(placeOf(Prefix, All), Prefix, Checks);
}

void Triggers::addWhole(StringRef Word, CheckSet Checks) {
  WholeFilter.insert(wordHash(Word));
  Whole[Word] |= Checks;
}

CheckSet Triggers::search(StringRef Word) const {
  CheckSet Matched = 0;
  for (auto Each = placeOf(Word, All);
       Each != All.end() && startOf(Each->first) == startOf(Word); ++Each)
    if (Word.starts_with(Each->first))
      Matched |= Each->second;
  return Matched;
}

CheckSet Triggers::lookUp(StringRef Word) const { return Whole.lookup(Word); }

/// \p Text without the blanks, splices and block comments that start it.
static StringRef skipBlanks(StringRef Text) {
  while (true) {
    Text = Text.ltrim(" \t");
    if (Text.consume_front("/*"))
      Text = Text.split("*/").second;
    else if (!Text.consume_front("\\\n") && !Text.consume_front("\\\r\n"))
      return Text;
  }
}

static bool endsLine(StringRef Rest) {
  return Rest.empty() || Rest.front() == '\n' || Rest.front() == '\r' ||
         Rest.starts_with("//");
}

/// As skipBlanks(), but also past the ends of lines.
static StringRef skipLines(StringRef Text) {
  for (Text = skipBlanks(Text); !Text.empty() && endsLine(Text);)
    Text = skipBlanks(Text.split('\n').second);
  return Text;
}

/// \p Text without the white space, splices and block comments that end it.
static StringRef trimEnd(StringRef Text) {
  while ((Text = Text.rtrim(" \t\r\n\\")).consume_back("*/"))
    Text = Text.take_front(Text.rfind("/*"));
  return Text;
}

/// Takes the word that ends \p Text off it.
static StringRef takeLastWord(StringRef &Text) {
  StringRef Whole = Text = trimEnd(Text);
  while (!Text.empty() && isWordChar(Text.back()))
    Text = Text.drop_back();
  return Whole.drop_front(Text.size());
}

/// Shows \p Visit what follows each `#` and \p Name, also inside a comment.
static void forEachDirective(StringRef Text, StringRef Name,
                             function_ref<void(StringRef)> Visit) {
  while (!(Text = Text.split('#').second).empty())
    if (StringRef Rest = skipBlanks(Text); Rest.consume_front(Name))
      Visit(skipBlanks(Rest));
}

namespace {

/// The #define lines of a text.
class DefineLines {
public:
  explicit DefineLines(StringRef Text) {
    forEachDirective(Text, "define", [this](StringRef From) {
      StringRef Rest = From;
      while (!endsLine(Rest) || Rest.starts_with("//"))
        Rest = skipBlanks(Rest.substr(Rest.find_first_of("/\\\n", 1)));
      Lines.push_back(From.drop_back(Rest.size()));
    });
  }

  /// The line, from the macro's name on, that holds \p Word. Several, if a
  /// comment in one looks like another.
  ArrayRef<StringRef> around(StringRef Word) const {
    ArrayRef<StringRef> Before = ArrayRef(Lines).take_front(
        llvm::partition_point(
            Lines,
            [Word](StringRef Line) { return Line.begin() <= Word.begin(); }) -
        Lines.begin());
    size_t Count = 0;
    while (Count < Before.size() && Before.rbegin()[Count].end() > Word.begin())
      ++Count;
    return Before.take_back(Count);
  }

  void addMacrosAround(StringRef Word, std::vector<std::string> &Names) const {
    for (StringRef Line : around(Word))
      if (StringRef Name = Line.take_while(isWordChar); !Name.empty())
        Names.push_back(Name.str());
  }

private:
  std::vector<StringRef> Lines;
};

class Summarizer {
public:
  Summarizer(StringRef Text, const WatchList &Watched, const Triggers &Wanted)
      : Text(Text), Watched(Watched), Wanted(Wanted) {}

  FileSummary run() {
    // A filter of one size would let every search through to the largest files.
    Summary.Words = WordFilter(Text.size());
    forEachWord(Text, [this](StringRef Word) { visit(Word); });
    forEachDirective(Text, "include", [this](StringRef Rest) {
      bool IsAngled = Rest.consume_front("<");
      if (IsAngled || Rest.consume_front("\""))
        Summary.Includes.push_back(
            {Rest.take_front(Rest.find_first_of(">\"\n")).str(), IsAngled});
    });
    for (size_t At = Text.find('\\'); At != StringRef::npos;
         At = Text.find('\\', At + 1))
      visitBackslash(At);
    for (size_t At = findText(Text, "##"); At != StringRef::npos;
         At = findText(Text, "##", At + 2))
      visitPaste(Text.substr(At, 2));
    return std::move(Summary);
  }

private:
  StringRef before(StringRef Word) const {
    return Text.take_front(Word.begin() - Text.begin());
  }
  StringRef after(StringRef Word) const {
    return skipBlanks(Text.drop_front(Word.end() - Text.begin()));
  }
  const DefineLines &defines() {
    if (!Defines)
      Defines.emplace(Text);
    return *Defines;
  }

  void visit(StringRef Word) {
    std::uint32_t Hash = wordHash(Word);
    Summary.Words.insert(Hash);
    Summary.TriggeredChecks |= Wanted.match(Word, Hash);
    if (Watched.mayHave(Hash))
      visitWatched(Word);
    if (Watched.mayStartName(Word))
      visitPossibleFragment(Word);
    if (Word == "namespace")
      visitRename(after(Word));
  }

  void visitRename(StringRef Rest) {
    StringRef Alias = Rest.take_while(isWordChar);
    Rest = skipLines(Rest.drop_front(Alias.size()));
    if (Rest.consume_front("="))
      Summary.NamespaceRenames.emplace_back(
          Alias, skipLines(Rest).ltrim(':').take_while(isWordChar));
  }

  /// Whether the function \p Word may get arguments from a macro's use.
  bool lacksWholeCall(StringRef Word) {
    return !after(Word).starts_with("(") ||
           llvm::any_of(defines().around(Word),
                        [](StringRef Line) { return Line.contains("..."); });
  }

  void visitWatched(StringRef Word) {
    const WatchList::Entry *Entry = Watched.find(Word);
    if (!Entry)
      return;
    Summary.MembersNamed |= Entry->MemberOf;
    Summary.RootsOpened |= Entry->AsStructure;
    bool IsFunction = llvm::any_of(Entry->Symbols, [Word](const auto &Each) {
      return Each.Kind == catalog::SymbolKind::Function && Each.Name == Word;
    });
    if (IsFunction && !hasVendorPrefix(Word)) {
      // Words such as "any" are in every other comment.
      Summary.NamesWatched |= skipLines(after(Word)).starts_with("(");
    } else if (Entry->IsPlain) {
      Summary.NamesWatched = true;
      if (IsFunction && lacksWholeCall(Word))
        defines().addMacrosAround(Word, Summary.Macros);
    }
    if (Entry->AsNamespace)
      visitNamespace(Word, Entry->AsNamespace);
  }

  void visitNamespace(StringRef Word, RootSet Root) {
    auto EndsStatement = [](StringRef Rest) {
      return endsLine(Rest) || Rest.starts_with(";");
    };
    if (!EndsStatement(after(Word)) && !after(Word).starts_with("::"))
      return;
    Summary.RootsNamed |= Root;
    StringRef Path =
        Text.drop_front(before(Word).size()).take_while([](char C) {
          return isWordChar(C) || C == ':';
        });
    if (!EndsStatement(after(Path)))
      return;

    std::vector<std::string> Aliases;
    defines().addMacrosAround(Word, Aliases);
    StringRef Before = trimEnd(before(Word));
    Before.consume_back("::");
    Before = trimEnd(Before);
    bool IsAssigned = Before.consume_back("=");
    StringRef Previous = takeLastWord(Before);
    StringRef Member = Path.rsplit("::").second;
    if (IsAssigned && takeLastWord(Before) == "namespace")
      Aliases.push_back(Previous.str());
    else if (Previous == "namespace" && takeLastWord(Before) == "using")
      Summary.RootsOpened |= Root;
    else if (Previous == "using" && Watched.find(Member))
      Aliases.push_back(Member.str());

    StringRef Meant = catalog::ruleValue("namespace-macro", Word);
    for (std::string &Alias : Aliases)
      Summary.Aliases.emplace_back(
          std::move(Alias),
          ((Meant.empty() ? Word : Meant) + Path.drop_front(Word.size()))
              .str());
  }

  bool mayBeWholeArgument(StringRef Word) const {
    StringRef Rest = skipLines(after(Word));
    if (!Rest.starts_with(",") && !Rest.starts_with(")"))
      return false;
    // At the start of a line, a comment may hide what precedes it.
    StringRef Before = before(Word).rtrim(" \t");
    return Before.ends_with("(") || Before.ends_with(",") ||
           Before.ends_with("*/") || Before.ends_with("\n");
  }

  /// Notes `cuda ## name`, `JOIN(cuda, name)` and `#define PREFIX cuda`.
  void visitPossibleFragment(StringRef Word) {
    Summary.NamesWatched |= Watched.invented(Word).has_value();
    bool IsPasted = after(Word).starts_with("##");
    bool IsArgument = mayBeWholeArgument(Word);
    if (!(IsPasted || IsArgument || endsLine(after(Word))) ||
        !Watched.isFragment(Word))
      return;
    // `f(cudaError, x)` passes a whole name.
    if (auto Whole = catalog::findSymbol(Word);
        !IsPasted && Whole && Whole->Kind != catalog::SymbolKind::Namespace)
      return;
    Summary.NamesWatched |= IsArgument;
    defines().addMacrosAround(Word, Summary.Macros);
  }

  /// Notes `name ## Rate`.
  void visitPaste(StringRef Operator) {
    StringRef Before = before(Operator);
    if (Watched.isMemberFragment(takeLastWord(Before)) ||
        Watched.isMemberFragment(after(Operator).take_while(isWordChar)))
      defines().addMacrosAround(Operator, Summary.Macros);
  }

  void visitBackslash(size_t At) {
    StringRef Rest = Text.drop_front(At + 1);
    if (!Rest.consume_front("\n") && !Rest.consume_front("\r\n")) {
      // In "\tshfl" the word starts after the escape.
      StringRef Word = Rest.substr(1).take_while(isWordChar);
      Summary.TriggeredChecks |= Wanted.match(Word, wordHash(Word));
    } else if (At > 0 && isWordChar(Text[At - 1]) && !Rest.empty() &&
               isWordChar(Rest.front())) {
      // A splice may cut any name in two.
      Summary.TriggeredChecks = EveryCheck;
    }
  }

  StringRef Text;
  const WatchList &Watched;
  const Triggers &Wanted;
  std::optional<DefineLines> Defines;
  FileSummary Summary;
};

} // namespace

FileSummary summarize(StringRef Text, const WatchList &Watched,
                      const Triggers &Wanted) {
  return Summarizer(Text, Watched, Wanted).run();
}

std::vector<std::string> macrosMentioning(StringRef Text,
                                          ArrayRef<StringRef> Words) {
  std::vector<std::string> Macros;
  DefineLines Defines(Text);
  for (StringRef Word : Words)
    for (size_t At = findWord(Text, Word); At != StringRef::npos;
         At = findWord(Text, Word, At + 1))
      Defines.addMacrosAround(Text.substr(At, Word.size()), Macros);
  return Macros;
}

} // namespace cudamigrate::cxx
