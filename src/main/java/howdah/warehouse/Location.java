package howdah.warehouse;

import howdah.format.scan.DeclaredFile;
import howdah.text.Ids;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A place in HDFS that holds some of a table's rows. The owner may read it.
 *
 * @param length a file's, as the metadata has it. It is empty for a folder, all of whose files
 *     count.
 * @param partition the values of the {@link DeclaredFile#constants}, as a row
 * @param deletes where its deleted rows are listed. {@code declared} does not have them yet.
 */
public record Location(
    String path,
    OptionalLong length,
    DeclaredFile declared,
    String partition,
    List<Deletes> deletes) {
  static Location of(
      String path,
      OptionalLong length,
      DeclaredFile.Format format,
      Map<String, String> options,
      PartitionValues values,
      List<Deletes> deletes) {
    return new Location(
        path,
        length,
        new DeclaredFile(format, options, values.columns(), new byte[0]),
        values.row(),
        deletes);
  }

  /** Equal for locations whose files, if they are the same, give the same rows. */
  public String fingerprint() {
    return Ids.hash(
        path, declared.format, declared.options, declared.constants, partition, deletes);
  }

  public boolean isFolder() {
    return length.isEmpty();
  }
}
