#include "checks/build/dialects/script/PythonTypes.h"
#include "checks/build/dialects/script/Receiver.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

PythonTypes::PythonTypes(const SourceFile &File,
                         const catalog::LibraryVersion &Target)
    : PythonLines(File), Target(Target) {
  // Each pass carries a type over one more assignment. One that it has not
  // reached by the last is merely not known.
  constexpr int Passes = 12;
  for (int Pass = 0; Pass < Passes; ++Pass) {
    Imported.clear();
    for (size_t Line = 0; Line < Lines.size(); ++Line)
      readLine(Line);
    if (Next == Known)
      break;
    Known = std::exchange(Next, {});
  }
}

PythonTypes::Run PythonTypes::statementOf(size_t Line) const {
  Run Words = headerOf(Line);
  if (Words.empty() ||
      !isOneOf(word(Words[0]), {"if", "elif", "else", "for", "while", "with",
                                "try", "except", "finally", "def", "class"}))
    return Words;
  return Words.drop_front(std::min(Words.size(), findOutside(Words, ":") + 1));
}

size_t PythonTypes::enclosing(size_t Line, StringRef Keyword) const {
  do
    Line = Parents[Line];
  while (Line != NoLine && !is(headerOf(Line), 0, Keyword));
  return Line;
}

StringRef PythonTypes::receiverOf(size_t Function) const {
  size_t Class = enclosing(Function, "class");
  size_t Outer = enclosing(Function, "def");
  Run Header = headerOf(Function);
  if (Class == NoLine || (Outer != NoLine && Outer > Class) ||
      Header.size() < 4 || Header[3].Is != ScriptToken::Name)
    return {};
  for (size_t Line = Function; Line > 0 && keyword(Line - 1) == "@"; --Line)
    if (is(Lines[Line - 1], 1, "staticmethod"))
      return {};
  return word(Header[3]);
}

StringRef PythonTypes::nameAt(size_t Line, StringRef Name) const {
  bool IsReceiver = false;
  for (; Line != NoLine && !IsReceiver; Line = Parents[Line])
    IsReceiver = is(headerOf(Line), 0, "def") && is(headerOf(Line), 3, Name) &&
                 receiverOf(Line) == Name;
  return canonicalName(Name, IsReceiver);
}

size_t PythonTypes::scopeOf(size_t Line, StringRef Path) const {
  if (isOfReceiver(Path))
    return enclosing(Line, "class");
  size_t Function = enclosing(Line, "def"), Class = enclosing(Line, "class");
  return Function == NoLine || (Class != NoLine && Class > Function) ? Class
                                                                     : Function;
}

PythonTypes::Type PythonTypes::lookUp(size_t Line, StringRef Path) const {
  for (size_t Scope = scopeOf(Line, Path);; Scope = enclosing(Scope, "def")) {
    if (auto Found = Known.find({Scope, Path.str()}); Found != Known.end())
      return Found->second;
    if (Scope == NoLine)
      return {};
  }
}

PythonTypes::Type PythonTypes::attribute(StringRef Owner,
                                         StringRef Word) const {
  std::optional<catalog::Entity> Found = Target.findLatest(Owner, Word);
  if (!Found)
    return {};
  return {Found->isType() ? Found->Name : Found->Type};
}

PythonTypes::Type PythonTypes::follow(size_t Line, Run Words, size_t &At,
                                      AttributeVisitor Visit) const {
  std::string Path = nameAt(Line, word(Words[At++])).str();
  Type Now = lookUp(Line, Path);
  while (true) {
    if (is(Words, At, "(") || is(Words, At, "[")) {
      bool IsCall = is(Words, At, "(");
      At = pastBrackets(Words, At);
      Path += IsCall ? "()" : "[]";
      // A method stands for its result already, and a class for its instances.
      if (!IsCall || Now.Name.empty())
        Now = lookUp(Line, Path);
    } else if (is(Words, At, ".") && At + 1 < Words.size() &&
               Words[At + 1].Is == ScriptToken::Name) {
      StringRef Word = word(Words[At + 1]);
      if (Visit)
        Visit(Now, At + 1);
      Path += ("." + Word).str();
      Now = Now.Name.empty()
                ? lookUp(Line, Path)
                : Type{attribute(Now.Name, Word).Name, Now.IsDoubtful};
      At += 2;
    } else {
      return Now;
    }
  }
}

PythonTypes::Type PythonTypes::typeOf(size_t Line, Run Expression) const {
  if (Expression.empty() || Expression[0].Is != ScriptToken::Name)
    return {};
  size_t At = 0;
  Type Found = follow(Line, Expression, At);
  // As in `make() if ready else None`.
  return At == Expression.size() ? Found : Type{Found.Name, true};
}

PythonTypes::Type PythonTypes::annotated(size_t Line, Run Annotation) const {
  if (Annotation.size() > 3 && is(Annotation, 0, "Optional"))
    Annotation = Annotation.drop_front(2).drop_back();
  if (Annotation.size() > 2 && is(Annotation, Annotation.size() - 1, "None"))
    Annotation = Annotation.drop_back(2);
  return typeOf(Line, Annotation);
}

void PythonTypes::bind(size_t Scope, StringRef Path, Type New) {
  auto [Entry, IsFirst] = Next.try_emplace({Scope, Path.str()}, New);
  Type &Both = Entry->second;
  if (!IsFirst)
    Both = {Both.Name.empty() ? New.Name : Both.Name,
            Both.IsDoubtful || New.IsDoubtful || Both.Name != New.Name,
            Both.IsForeign && New.IsForeign};
}

void PythonTypes::bindTargets(size_t Line, Run Targets, Type New) {
  std::vector<Run> Items = itemsOf(Targets);
  for (Run Item : Items) {
    std::string Path =
        nameAt(Line, word(Item[0])).str() + joined(Item.drop_front(), "");
    size_t Scope = scopeOf(Line, Path);
    bool IsOfClass = Scope != NoLine && keyword(Scope) == "class";
    if (IsOfClass && Item.size() == 1)
      Path = (Self + "." + word(Item[0])).str();
    if (IsOfClass && Item.size() <= 3)
      OwnAttributes.insert(word(Item.back()));
    bind(Scope, Path, Items.size() == 1 ? New : Type());
  }
}

void PythonTypes::readImport(size_t Line, Run Statement) {
  Run Head = before(Statement, "import");
  if (Head.size() == Statement.size())
    return;
  StringRef Library = Target.library().Key;
  bool IsFromLibrary = Head.size() == 2 && is(Head, 1, Library);
  for (Run Item : itemsOf(Statement.drop_front(Head.size() + 1))) {
    Run Name = before(Item, "as");
    Type Bound{{}, false, /*IsForeign=*/Head.empty()};
    if (IsFromLibrary) {
      Imported.emplace_back(Line, &Item.front());
      Bound = attribute(Library, word(Item.front()));
    } else if (Head.empty() && is(Name, 0, Library) &&
               (Name.size() == 1 || Name.size() == Item.size())) {
      Bound = {Library};
    }
    ImportsLibrary |= IsFromLibrary || !Bound.Name.empty();
    StringRef Alias =
        word(Name.size() == Item.size() ? Item.front() : Item.back());
    bind(scopeOf(Line, Alias), Alias, Bound);
  }
}

/// What a call of the function that line \p Function defines is known as.
std::string PythonTypes::resultOf(size_t Function) const {
  Run Header = headerOf(Function);
  size_t Parent = Parents[Function];
  bool IsMethod = Parent != NoLine && keyword(Parent) == "class";
  bool IsProperty = Function > 0 && keyword(Function - 1) == "@" &&
                    llvm::is_contained({"property", "cached_property"},
                                       word(Lines[Function - 1].back()));
  return ((IsMethod ? Self.str() + "." : "") + word(Header[Header.size() > 1]) +
          (IsProperty ? "" : "()"))
      .str();
}

void PythonTypes::readFunction(size_t Line) {
  Run Header = headerOf(Line);
  if (!is(Header, 2, "("))
    return;
  if (isOfReceiver(resultOf(Line)))
    OwnAttributes.insert(word(Header[1]));
  size_t End = pastBrackets(Header, 2);
  for (Run Parameter :
       split(Header.slice(3, std::max<size_t>(End, 4) - 4), ",")) {
    Parameter = Parameter.take_front(findOutside(Parameter, "="));
    if (is(Parameter, 1, ":")) {
      bind(Line, nameAt(Line, word(Parameter[0])),
           annotated(Line, Parameter.drop_front(2)));
    } else if (!Parameter.empty()) {
      StringRef Name = nameAt(Line, word(Parameter.back()));
      bind(Line, Name, {{}, false, /*IsForeign=*/Name == Self});
    }
  }
  if (!is(Header, End, "->"))
    return;
  Run Result = Header.drop_front(End + 1);
  std::string Path = resultOf(Line);
  if (Type Declared =
          annotated(Line, Result.take_front(findOutside(Result, ":")));
      !Declared.Name.empty())
    bind(scopeOf(Line, Path), Path, Declared);
}

void PythonTypes::readAssignment(size_t Line, Run Statement) {
  std::vector<Run> Targets = split(Statement, "=");
  // An annotation alone has no value.
  if (Targets.size() == 1 && findOutside(Statement, ":") < Statement.size())
    Targets.emplace_back();
  Statement = Targets.empty() ? Run() : Targets.back();
  for (Run Each : ArrayRef(Targets).drop_back(!Targets.empty())) {
    size_t Colon = findOutside(Each, ":");
    Type Declared = Colon < Each.size()
                        ? annotated(Line, Each.drop_front(Colon + 1))
                        : Type();
    if (!Declared.Name.empty())
      bindTargets(Line, Each.take_front(Colon), Declared);
    else if (!is(Statement, 0, "None"))
      bindTargets(Line, Each.take_front(Colon), typeOf(Line, Statement));
  }
}

void PythonTypes::readOtherBindings(size_t Line) {
  Run Words = headerOf(Line);
  bool IsPattern =
      is(Words, 0, "case") && findOutside(Words, ":") < Words.size();
  // What ends the names after a `lambda`, a comprehension's `for` or a `case`.
  StringRef End = IsPattern ? ":" : "";
  for (size_t At = 1; At < Words.size(); ++At) {
    if (is(Words, At, End) || is(Words, At, "if"))
      End = "";
    else if (is(Words, At, "lambda") || is(Words, At, "for"))
      End = is(Words, At, "for") ? "in" : ":";
    else if (Words[At].Is == ScriptToken::Name && !is(Words, At - 1, ".") &&
             !is(Words, At + 1, ".") && !is(Words, At + 1, "(") &&
             ((!End.empty() && !is(Words, At - 1, "=")) ||
              is(Words, At + 1, ":=") ||
              (is(Words, 0, "except") && is(Words, At - 1, "as"))))
      bind(scopeOf(Line, word(Words[At])), word(Words[At]), {});
  }
}

void PythonTypes::readOuterNames(size_t Line, Run Statement) {
  size_t Function = enclosing(Line, "def");
  for (const ScriptToken &Each : Statement.drop_front())
    if (auto Own = Known.find({Function, word(Each).str()});
        Function != NoLine && Own != Known.end())
      bind(is(Statement, 0, "global") ? NoLine : enclosing(Function, "def"),
           word(Each), Own->second);
}

void PythonTypes::readLine(size_t Line) {
  readOtherBindings(Line);
  Run Header = headerOf(Line);
  if (is(Header, 0, "def")) {
    readFunction(Line);
  } else if (is(Header, 0, "class") && Header.size() > 1) {
    std::string Path = (word(Header[1]) + "()").str();
    bind(scopeOf(Line, Path), Path, {{}, false, /*IsForeign=*/true});
  } else if (is(Header, 0, "for")) {
    bindTargets(Line, before(Header.drop_front(), "in"), {});
  } else if (is(Header, 0, "with")) {
    Run Rest = Header.take_front(findOutside(Header, ":")).drop_front();
    if (is(Rest, 0, "(") && Rest.size() > 1 &&
        pastBrackets(Rest, 0) == Rest.size())
      Rest = Rest.drop_front().drop_back();
    for (Run Item : split(Rest, ","))
      if (size_t As = findOutside(Item, "as"); As < Item.size())
        bindTargets(Line, Item.drop_front(As + 1),
                    typeOf(Line, Item.take_front(As)));
  }

  for (Run Statement : split(statementOf(Line), ";")) {
    if (is(Statement, 0, "import") || is(Statement, 0, "from")) {
      readImport(Line, Statement);
    } else if (is(Statement, 0, "global") || is(Statement, 0, "nonlocal")) {
      readOuterNames(Line, Statement);
    } else if (!is(Statement, 0, "return")) {
      readAssignment(Line, Statement);
    } else if (size_t Function = enclosing(Line, "def");
               Function != NoLine && Statement.size() > 1 &&
               !is(Statement, 1, "None")) {
      std::string Path = resultOf(Function);
      bind(scopeOf(Function, Path), Path, typeOf(Line, Statement.drop_front()));
    }
  }
}

} // namespace cudamigrate::build
