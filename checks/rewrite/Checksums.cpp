#include "checks/rewrite/Checksums.h"
#include "checks/cxx/OtherTexts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/SHA1.h"
#include "llvm/Support/SHA256.h"

namespace cudamigrate::rewrite {

static const SourceFile *fileWithChecksumOf(cxx::SourceIndex &Index,
                                            const SourceFile &File) {
  ArrayRef<std::uint8_t> Bytes = llvm::arrayRefFromStringRef(File.text());
  for (const std::string &Sum :
       {llvm::toHex(llvm::SHA256::hash(Bytes), /*LowerCase=*/true),
        llvm::toHex(llvm::SHA1::hash(Bytes), /*LowerCase=*/true),
        llvm::toHex(llvm::MD5::hash(Bytes), /*LowerCase=*/true)})
    if (auto Found = cxx::otherTextsWith(Index, Sum); !Found.empty())
      return Found.front();
  return nullptr;
}

const SourceFile *checksumBrokenBy(cxx::SourceIndex &Index,
                                   ArrayRef<Edit> Edits) {
  for (const Edit &Each : Edits)
    if (const auto *Keeper = Index.rememberAs<const SourceFile *>(
            "checksum of " + Each.Path, [&] {
              const SourceFile *File = Index.workspace().tryOpen(Each.Path);
              return File && !File->text().empty()
                         ? fileWithChecksumOf(Index, *File)
                         : nullptr;
            }))
      return Keeper;
  return nullptr;
}

} // namespace cudamigrate::rewrite
