#include "checks/cxx/sema/OwnNames.h"
#include "checks/cxx/sema/Syntax.h"

namespace cudamigrate::cxx {

using Role = OwnDeclaration::Role;
using Level = OwnDeclaration::Level;

static bool isEnumBody(const TokenStream &Tokens, TokenIndex Open) {
  return Tokens.is(Open, tok::l_brace) &&
         !Tokens.is(Tokens.previous(Open), tok::r_paren, tok::equal) &&
         Tokens.hasWord({statementBegin(Tokens, Open), Open}, "enum");
}

/// The tokens after \p At, up to the next ';' or '{'.
static TokenRange restOfHead(const TokenStream &Tokens, TokenIndex At) {
  TokenRange Range{At + 1, At + 1};
  for (At = Tokens.next(At); !Tokens.is(At, tok::semi, tok::l_brace, tok::eof);
       At = Tokens.next(At))
    Range.End = At + 1;
  return Range;
}

/// The forms that declarationAt() does not read.
static std::optional<Role> readOtherForm(const TokenStream &Tokens,
                                         TokenIndex At, TokenRange &Type) {
  TokenIndex Before = Tokens.previous(At), After = Tokens.next(At);
  StringRef Keyword = Tokens.text(Before);
  if ((Keyword == "using" || Keyword == "namespace") &&
      Tokens.is(After, tok::equal)) {
    Type = restOfHead(Tokens, After);
    return Keyword == "using" ? Role::TypeAlias : Role::NamespaceAlias;
  }
  if ((Keyword == "typename" || Keyword == "class") &&
      Tokens.is(After, tok::comma, tok::greater, tok::equal))
    return Role::TemplateParameter;

  bool IsTagged = Keyword == "struct" || Keyword == "class" ||
                  Keyword == "union" || Keyword == "enum";
  if (Tokens.is(After, tok::l_brace, tok::colon) ||
      Tokens.text(After) == "final") {
    TokenRange Bases = restOfHead(Tokens, At);
    if (IsTagged || classWithBody(Tokens, Bases.End) == At) {
      Type = Bases;
      return Role::Class;
    }
  }
  if (IsTagged && Tokens.is(After, tok::semi))
    return Role::Class;

  if (Tokens.is(Before, tok::r_brace) &&
      Tokens.is(After, tok::semi, tok::comma, tok::l_square)) {
    TokenIndex Body = Tokens.partner(Before);
    Type = {statementBegin(Tokens, Body), Body};
    if (classWithBody(Tokens, Body) != NoToken || isEnumBody(Tokens, Body))
      return Tokens.hasWord(Type, "typedef") ? Role::TypeAlias : Role::Value;
  }
  bool IsFunctionPointer = Tokens.is(Before, tok::star) &&
                           Tokens.is(After, tok::r_paren) &&
                           Tokens.is(Tokens.next(After), tok::l_paren);
  bool IsEnumerator = Tokens.is(Before, tok::l_brace, tok::comma) &&
                      isEnumBody(Tokens, Tokens.parent(At));
  Type = {};
  return IsFunctionPointer || IsEnumerator ? std::optional(Role::Value)
                                           : std::nullopt;
}

/// The name by which users know the class whose body \p Open starts.
static StringRef className(const TokenStream &Tokens, TokenIndex Open) {
  StringRef Name = Tokens.text(classWithBody(Tokens, Open));
  bool IsAnonymous = Name == "struct" || Name == "union" || Name == "class";
  return IsAnonymous ? Tokens.text(Tokens.next(Tokens.partner(Open))) : Name;
}

std::optional<OwnDeclaration> ownDeclarationAt(const TokenStream &Tokens,
                                               TokenIndex At) {
  OwnDeclaration Own;
  Own.Tokens = &Tokens;
  Own.Parts.Name = At;
  TokenIndex Open = Tokens.parent(At);
  if (std::optional<Role> Kind = readOtherForm(Tokens, At, Own.Parts.Type)) {
    Own.Kind = *Kind;
    if (Tokens.is(Tokens.next(At), tok::r_paren) || isEnumBody(Tokens, Open))
      Open = Tokens.parent(Open);
  } else if (std::optional<Declaration> Parts = declarationAt(Tokens, At)) {
    Own.Parts = *Parts;
    if (Tokens.hasWord(Parts->Type, "typedef"))
      Own.Kind = Role::TypeAlias;
  } else {
    return std::nullopt;
  }

  if (isNamespaceBody(Tokens, Open)) {
    Own.Owner = Tokens.text(Tokens.previous(Open));
  } else if (classWithBody(Tokens, Open) != NoToken) {
    Own.Scope = Level::Member;
    Own.Owner = className(Tokens, Open);
  } else if (Open != NoToken) {
    Own.Scope = Level::Local;
  }
  return Own;
}

using Declarations = std::vector<OwnDeclaration>;

ArrayRef<OwnDeclaration>
declarationsIn(SourceIndex &Index, const SourceFile &File, StringRef Name) {
  if (!Index.summary(File).Words.mayContain(wordHash(Name)))
    return {};
  return Index.rememberAs<Declarations>(
      "declarations of " + Name + " in " + File.path(), [&] {
        Declarations Found;
        if (!containsWord(File.text(), Name))
          return Found;
        const TokenStream &Tokens = Index.tokens(File);
        for (TokenIndex At = 0; At < Tokens.size(); ++At)
          if (!Tokens[At].InDirective && Tokens.text(At) == Name)
            if (auto Own = ownDeclarationAt(Tokens, At))
              Found.push_back(*Own);
        return Found;
      });
}

/// A test for SourceIndex::select().
static auto declares(SourceIndex &Index, StringRef Name) {
  return [&Index, Name](const SourceFile &File) {
    return !declarationsIn(Index, File, Name).empty();
  };
}

Declarations declarationsAround(SourceIndex &Index, const SourceFile &File,
                                StringRef Name) {
  Declarations Found;
  for (const SourceFile *Each : Index.includeGraph().selectCompiledWith(
           File, "declares " + Name, declares(Index, Name)))
    llvm::append_range(Found, declarationsIn(Index, *Each, Name));
  return Found;
}

ArrayRef<OwnDeclaration> OwnNames::named(StringRef Name) {
  return Unit.memo().get<Declarations>("declarations of " + Name, [&] {
    Declarations Live;
    for (const SourceFile *File : Unit.index().select(
             Unit.files(), "declares " + Name, declares(Unit.index(), Name)))
      for (OwnDeclaration Own : declarationsIn(Unit.index(), *File, Name)) {
        Own.Where =
            Unit.reach(*File, (*Own.Tokens)[Own.Parts.Name].Range.Begin);
        if (Own.Where.Passes != 0)
          Live.push_back(Own);
      }
    return Live;
  });
}

bool OwnNames::spells(StringRef Word) {
  return Unit.memo().get<bool>("spells " + Word, [&] {
    return llvm::any_of(Unit.files(), [&](const SourceFile *File) {
      return Unit.index().spells(*File, Word);
    });
  });
}

Truth OwnNames::replacesToolkit(const Reach &Own, const Reach &Use) const {
  Truth Applies = implies(Use.Assumed, Own.Assumed);
  if (Applies != Truth::Unknown)
    return Applies;
  if (Own.DecidedByToolkit)
    return Truth::True;
  // Stubs for a build without CUDA are no help to the build with it.
  ArrayRef<const Assumption *> Includes = Unit.toolkitIncludes();
  bool ExcludesToolkit =
      !Includes.empty() && llvm::all_of(Includes, [&](const Assumption *Each) {
        return implies(Each, Own.Assumed) == Truth::False;
      });
  return ExcludesToolkit ? Truth::False : Truth::Unknown;
}

} // namespace cudamigrate::cxx
