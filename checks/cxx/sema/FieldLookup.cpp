#include "checks/cxx/sema/FieldLookup.h"
#include "checks/conventions/Conventions.h"
#include "checks/cxx/sema/Templates.h"

namespace cudamigrate::cxx {

/// The changed members of classes in namespaces are templates, such as a
/// tuple's `get`; those of C structures are data.
static bool isMemberTemplate(const catalog::Symbol &Field) {
  return Field.scope() != Field.outermostScope();
}

static bool isInOffsetof(const TokenStream &Tokens, TokenIndex At) {
  return Tokens.is(Tokens.previous(At), tok::comma) &&
         Tokens.text(Tokens.previous(Tokens.parent(At))) == "offsetof";
}

/// The head of the class around \p At, if it has base classes.
static TokenRange enclosingBases(const TokenStream &Tokens, TokenIndex At) {
  for (TokenIndex Open = Tokens.parent(At); Open != NoToken;
       Open = Tokens.parent(Open))
    if (TokenIndex Name = classWithBody(Tokens, Open); Name != NoToken)
      return {Name + 1, Open};
  return {};
}

bool FieldLookup::mayMeanField(const Occurrence &Word,
                               const catalog::Symbol &Field) const {
  const TokenStream &Tokens = *Word.Tokens;
  // A member such as `flags` is looked into only where its type is in reach.
  const WatchList::Entry *Entry = Unit.index().watched().find(Word.word());
  StringRef Path = Unit.file().path();
  bool IsCommon = isCommonMember(Word.word());
  if (IsCommon && Entry &&
      !(Entry->MemberOf & Unit.index().indirections(Path).rootsOpenIn(Path)))
    return false;

  if (isMemberAccess(Tokens, Word.At))
    return isMemberTemplate(Field)
               ? Tokens.is(Tokens.next(Word.At), tok::less)
               : !Tokens.is(Tokens.next(Word.At), tok::l_paren);
  if (IsCommon)
    return false;
  return isInOffsetof(Tokens, Word.At) ||
         Tokens.is(Tokens.previous(Word.At), tok::coloncolon) ||
         (!enclosingBases(Tokens, Word.At).empty() &&
          !ownDeclarationAt(Tokens, Word.At) &&
          !visibleDeclaration(Tokens, Word.At));
}

TypeGuess FieldLookup::baseType(OwnNames &Own, const Occurrence &Word) const {
  const TokenStream &Tokens = *Word.Tokens;
  const TokenStream &File = Unit.tokens();
  TokenIndex Before = Tokens.previous(Word.At);
  TokenIndex Open = Tokens.parent(Word.At);
  if (isInOffsetof(Tokens, Word.At))
    return resolveType(Own, Tokens, {Open + 1, Before});
  if (Tokens.is(Before, tok::coloncolon))
    return resolveType(Own, Tokens, {Tokens.previous(Before), Before});
  if (!isMemberAccess(Tokens, Word.At))
    return resolveType(Own, Tokens, enclosingBases(Tokens, Word.At));

  if (Tokens.text(Before) == "template")
    Before = Tokens.previous(Before);
  TokenRange Base = postfixExpression(Tokens, Tokens.previous(Before));
  if (Base.empty() && Tokens.is(Open, tok::l_brace) && !Word.Within) {
    // A designated initializer: `T name = {.field = 1}`.
    TokenIndex Name = Tokens.previous(Open);
    if (Tokens.is(Name, tok::equal))
      Name = Tokens.previous(Name);
    std::optional<Declaration> Declared = declarationAt(Tokens, Name);
    return resolveType(Own, Tokens,
                       Declared ? Declared->Type : TokenRange{Name, Name + 1});
  }
  return guessType(Own, File, Word.inFile(Base));
}

bool isDetected(const TranslationUnit &Unit, StringRef Member) {
  for (const SourceFile *File : Unit.files()) {
    if (!Unit.index().hasWord(*File, Member))
      continue;
    const TokenStream &Tokens = Unit.index().tokens(*File);
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (Tokens.text(At) != Member ||
          !(isMemberAccess(Tokens, At) ||
            Tokens.is(Tokens.previous(At), tok::coloncolon)) ||
          !(Tokens[At].InDirective || isInGenericCode(Tokens, At)))
        continue;
      for (TokenIndex Open = Tokens.parent(At); Open != NoToken;
           Open = Tokens.parent(Open)) {
        TokenIndex Before = Tokens.previous(Open);
        if (Tokens.is(Open, tok::l_brace) && Tokens.is(Before, tok::r_paren))
          Before = Tokens.previous(Tokens.partner(Before));
        StringRef Keyword = Tokens.text(Before);
        if (Keyword == "requires" ||
            (Tokens.is(Open, tok::l_paren) &&
             (Keyword == "decltype" || Keyword == "sizeof")))
          return true;
      }
    }
  }
  return false;
}

Truth FieldLookup::askClang(OwnNames &Own, const Occurrence &Word,
                            StringRef Structure) {
  // A header's templates and macros get their types from its includers.
  auto [Entry, IsNew] = Parsed.try_emplace({&Own.unit(), Structure});
  if (IsNew && Parsed.size() > limits::ClangUnits.Most)
    Unit.index().noteLimit(Unit.file(), limits::ClangUnits);
  else if (IsNew)
    Entry->second =
        parseMemberAccesses(Own.unit(), Unit.file(), Structure,
                            Unit.index().watched().fieldsOf(Structure));
  auto Owners = Entry->second.find(Unit.tokens()[Word.InFile].Range.Begin);
  return Owners == Entry->second.end()
             ? Truth::Unknown
             : truthOf(Owners->second.contains(Structure));
}

/// A project that declares the structure itself has put the field in it.
static bool declaresStructure(OwnNames &Own, StringRef Structure) {
  return llvm::any_of(Own.named(Structure), [&](const OwnDeclaration &Each) {
    return Each.Kind == OwnDeclaration::Role::Class &&
           !Each.Tokens->is(Each.Parts.Name + 1, tok::semi) &&
           Own.replacesToolkit(Each.Where, {}) != Truth::False;
  });
}

static bool isTemplate(const OwnDeclaration &Member) {
  return Member.Scope == OwnDeclaration::Level::Member &&
         Member.Tokens->hasWord(
             {statementBegin(*Member.Tokens, Member.Parts.Name),
              Member.Parts.Name},
             "template");
}

/// A variable called `thrust` does not bring the library of \p Field.
static bool namesLibrary(OwnNames &Own, const catalog::Symbol &Field) {
  auto IsOfLibrary = [&](const ExternalInclude &Each) {
    std::optional<catalog::Header> Header =
        catalog::findHeader(Each.Included.Name);
    return Header && Header->Library == Field.Library;
  };
  return Own.spells(Field.outermostScope()) &&
         (Own.named(Field.outermostScope()).empty() ||
          llvm::any_of(Own.unit().externalIncludes(), IsOfLibrary));
}

/// Whether \p Word is called as `get<0>()`, in a unit that names the library of
/// \p Field and has no such template of its own.
static bool mayIndexTuple(OwnNames &Own, const Occurrence &Word,
                          const catalog::Symbol &Field) {
  const TokenStream &Tokens = *Word.Tokens;
  TokenIndex Index = Tokens.next(Tokens.next(Word.At));
  return (Tokens.is(Index, tok::numeric_constant) ||
          visibleDeclaration(Tokens, Index)) &&
         namesLibrary(Own, Field) &&
         llvm::none_of(Own.named(Word.word()), isTemplate);
}

/// Whether a class that derives from the structure or wraps it, and so comes
/// before it in \p Base, has a template of its own called \p Member.
static bool hidesTemplate(OwnNames &Own, const TypeGuess &Base,
                          StringRef Structure, StringRef Member) {
  return llvm::any_of(Own.named(Member), [&](const OwnDeclaration &Each) {
    return isTemplate(Each) && llvm::find(Base.Names, Each.Owner) <
                                   llvm::find(Base.Names, Structure);
  });
}

/// Whether the object of \p Word is a variable that one of its declarations
/// gives the type \p Structure. Clang sees only one arm of an #if.
static bool isOnceDeclaredAs(OwnNames &Own, const Occurrence &Word,
                             StringRef Structure) {
  const TokenStream &Tokens = *Word.Tokens;
  if (Word.Within || !isMemberAccess(Tokens, Word.At))
    return false;
  TokenIndex Object = Tokens.previous(Tokens.previous(Word.At));
  auto HasType = [&](TokenIndex At) {
    std::optional<Declaration> Parts = declarationAt(Tokens, At);
    return Parts && Tokens.text(Parts->TypeName) == Structure &&
           Own.unit().reach(Tokens.file(), Tokens[At].Range.Begin).Passes != 0;
  };
  return Tokens.isWord(Object) && !isMemberAccess(Tokens, Object) &&
         visibleDeclaration(Tokens, Object, HasType);
}

/// What the declarations in reach say about one access.
struct FieldLookup::Evidence {
  StringRef Structure;
  TypeGuess Base;
  bool NamesStructure = false;
  /// A class of the project has a member of this name; the base names one.
  bool HasRival = false;
  bool NamesRival = false;
};

static NameVerdict ofAnotherType() {
  return NameVerdict::no("it is a member of another type");
}

NameVerdict FieldLookup::meansField(OwnNames &Own, const Occurrence &Word,
                                    const catalog::Symbol &Field) {
  if (!isMemberTemplate(Field) && declaresStructure(Own, Field.scope()))
    return NameVerdict::no("the project declares that structure itself");

  Evidence Known{Field.scope(), baseType(Own, Word)};
  Known.NamesStructure = Known.Base.has(Known.Structure);
  if (Known.NamesStructure && isMemberTemplate(Field) &&
      hidesTemplate(Own, Known.Base, Known.Structure, Word.word()))
    return ofAnotherType();
  if (isMemberTemplate(Field) && !Known.Base.isKnown() &&
      !Field.Life.usableIn(Unit.options().To) &&
      mayIndexTuple(Own, Word, Field))
    return NameVerdict::maybe("it could not be established that this is a '" +
                              Known.Structure + "'");
  // What gives a warning at most is not worth a parse.
  if (isCommonMember(Word.word()) || Field.Life.usableIn(Unit.options().To))
    return Known.NamesStructure && !Known.Base.IsDependent
               ? NameVerdict::yes()
               : NameVerdict::no(
                     "no declaration in reach gives its object that type");

  for (const OwnDeclaration &Each : Own.named(Word.word()))
    if (Each.Scope == OwnDeclaration::Level::Member) {
      Known.HasRival = true;
      Known.NamesRival |= Known.Base.has(Each.Owner);
    }
  if (!Known.Base.IsDependent && Known.NamesStructure != Known.NamesRival)
    return Known.NamesStructure ? NameVerdict::yes() : ofAnotherType();
  if (!isMemberAccess(*Word.Tokens, Word.At))
    return ofAnotherType();
  if (Known.NamesStructure && Known.NamesRival &&
      isOnceDeclaredAs(Own, Word, Known.Structure))
    return NameVerdict::yes();
  if (!Known.Base.isKnown() &&
      (Unit.tokens()[Word.InFile].InDirective ||
       isInGenericCode(Unit.tokens(), Word.InFile)) &&
      isDetected(Own.unit(), Word.word()))
    return NameVerdict::no(
        "the unit's templates test for the member before they use it");
  return judgeOpenAccess(Own, Word, Known);
}

NameVerdict FieldLookup::judgeOpenAccess(OwnNames &Own, const Occurrence &Word,
                                         const Evidence &Known) {
  // A type that the declarations leave open may differ from unit to unit.
  auto Refuse = [&Known](const Twine &Why) {
    return Known.Base.isKnown() ? NameVerdict::no(Why)
                                : NameVerdict::notInThisUnit(Why);
  };
  bool MayMeetStructure =
      Own.spells(Known.Structure) || Own.unit().predefined().sawForeignHeader();
  Truth ByClang =
      MayMeetStructure ? askClang(Own, Word, Known.Structure) : Truth::Unknown;
  if (ByClang == Truth::False)
    return Refuse("Clang finds it a member of another type");
  if (ByClang == Truth::True || (Known.NamesStructure && !Known.NamesRival))
    return NameVerdict::yes();

  if (Known.HasRival)
    return Refuse("the type of its object is open, and a class of the project "
                  "has such a member");
  if (Known.Base.IsDependent)
    return Refuse("no template is seen to be used with that structure");
  if (!MayMeetStructure && !Unit.tokens()[Word.InFile].InDirective)
    return Refuse("the unit never names that structure");
  if (!Known.Base.isKnown())
    return NameVerdict::maybe("it could not be established that this is a '" +
                              Known.Structure + "'");
  for (StringRef Type : Known.Base.Names)
    if (suggests(Type, Convention::DevicePropertiesAlias))
      return NameVerdict::maybe(
          describeGuess(Type, Convention::DevicePropertiesAlias));
  return ofAnotherType();
}

} // namespace cudamigrate::cxx
