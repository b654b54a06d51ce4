package howdah.storage;

import howdah.format.row.Row;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import java.io.Closeable;
import org.jspecify.annotations.Nullable;

/** Reads a stored list of files. The owner's grants may have changed since it was made. */
final class Manifest implements Closeable {
  private final RowCursor rows;
  private final Hdfs hdfs;
  private final Grants grants;
  private final String owner;

  Manifest(RowCursor rows, Hdfs hdfs, Grants grants, String owner) {
    this.rows = rows;
    this.hdfs = hdfs;
    this.grants = grants;
    this.owner = owner;
  }

  /** The next entry, or null after the last. */
  @Nullable ManifestEntry next() {
    Row row = rows.next();
    return row == null ? null : ManifestEntry.of(row, hdfs);
  }

  /** Throws if the owner may no longer read the file. Call it before opening the file. */
  void checkGrant(ManifestEntry entry) {
    if (!entry.file().isOwn()) {
      grants.check(owner, Grants.Access.READ, entry.file().path);
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
