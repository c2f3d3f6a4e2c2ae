#ifndef CUDA_MIGRATE_REWRITE_DEVICE_REFERENCESYNTAX_H
#define CUDA_MIGRATE_REWRITE_DEVICE_REFERENCESYNTAX_H

#include "checks/rewrite/device/Namesakes.h"

/// Reads what a file declares with the types of texture and surface references.
namespace cudamigrate::rewrite {

struct ReferenceType {
  bool IsTexture = false;
  /// `textureReference` or `surfaceReference`, which host compilers know too.
  bool IsBase = false;
  SmallVector<std::string, 3> Arguments = {};

  /// What a fetch returns. Empty if a macro or typedef hides the read mode, or
  /// how many channels a normalized fetch has.
  std::string fetched() const;
  StringRef object() const;
  StringRef helper() const;
};

/// A place where such a type is written, or an alias of it.
struct TypeSpelling {
  enum class Purpose : std::uint8_t {
    Unknown,
    Alias,
    Variables, ///< At namespace scope.
    Parameter,
    Pointer, ///< Of host code, to the base type.
  };

  Spot Name;
  TokenIndex Last = NoToken; ///< With the template arguments.
  ReferenceType Type;
  bool IsThroughAlias = false;
  Purpose For = Purpose::Unknown;
  /// `static` or `extern`, if the variables have one.
  TokenIndex Storage = NoToken;
  /// The alias, the variables or the parameter, if it has a name.
  SmallVector<TokenIndex, 1> Declared = {};
};

struct ReferenceVariable {
  Spot Name;
  /// Where it comes into scope: its name, or the use of the macro around that.
  Spot Place;
  ReferenceType Type;
  const TypeSpelling *Spelling = nullptr;

  StringRef storage() const {
    return Spelling->Name.Tokens->text(Spelling->Storage);
  }
};

/// Answers stay valid as long as the reader.
class ReferenceReader {
public:
  explicit ReferenceReader(Namesakes &Names) : Names(Names) {}

  ArrayRef<TypeSpelling> spellingsOf(const SourceFile &File);
  /// Fails if the use of a macro that declares some is not a plain one.
  Expected<std::vector<ReferenceVariable>>
  variablesOf(const TypeSpelling &Spelling);
  /// The variable that \p Name declares, if any.
  std::optional<ReferenceVariable> variableAt(Spot Name);

private:
  ArrayRef<TypeSpelling> directSpellingsOf(const SourceFile &File);

  Namesakes &Names;
  std::map<const SourceFile *, std::vector<TypeSpelling>> All;
  std::map<const SourceFile *, std::map<Spot, ReferenceVariable>> Variables;
};

Error notPlain(Spot Declaration);

} // namespace cudamigrate::rewrite

#endif
