#ifndef CUDA_MIGRATE_CXX_SEMA_OWNNAMES_H
#define CUDA_MIGRATE_CXX_SEMA_OWNNAMES_H

#include "checks/cxx/pp/TranslationUnit.h"
#include "checks/cxx/sema/Declarations.h"

namespace cudamigrate::cxx {

/// A live place where the project declares a name.
struct OwnDeclaration {
  enum class Role : std::uint8_t {
    Value, ///< A variable, member, parameter, function or enumerator.
    Class,
    TypeAlias,
    TemplateParameter,
    NamespaceAlias,
  };
  enum class Level : std::uint8_t { Namespace, Member, Local };

  const TokenStream *Tokens = nullptr;
  /// Type is what an alias stands for, or the base classes of a class.
  Declaration Parts;
  Role Kind = Role::Value;
  Level Scope = Level::Namespace;
  /// The class or namespace directly around it.
  StringRef Owner;
  Reach Where;
};

/// Whether the word at \p At is being declared there, in whatever way.
std::optional<OwnDeclaration> ownDeclarationAt(const TokenStream &Tokens,
                                               TokenIndex At);

/// Where \p File declares \p Name, in any branch, and so without a Reach.
ArrayRef<OwnDeclaration> declarationsIn(SourceIndex &Index,
                                        const SourceFile &File, StringRef Name);
/// The same for all files that are compiled with \p File.
std::vector<OwnDeclaration>
declarationsAround(SourceIndex &Index, const SourceFile &File, StringRef Name);

/// The declarations of one translation unit, looked up by name.
class OwnNames {
public:
  explicit OwnNames(const TranslationUnit &Unit) : Unit(Unit) {}

  const TranslationUnit &unit() const { return Unit; }
  ArrayRef<OwnDeclaration> named(StringRef Name);
  /// Whether any file of the unit has the word as a token, in any branch.
  bool spells(StringRef Word);
  /// Whether what the project declares or defines at \p Own takes the place of
  /// the toolkit's name at \p Use. Unknown if that hangs on a switch.
  Truth replacesToolkit(const Reach &Own, const Reach &Use) const;

private:
  const TranslationUnit &Unit;
};

} // namespace cudamigrate::cxx

#endif
