package howdah.storage;

import howdah.engine.row.Row;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import java.io.Closeable;
import org.jspecify.annotations.Nullable;

/** Reads a list of files for its owner, whose grants may have changed since it was made. */
public final class Manifest implements Closeable {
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

  /** Null after the last. */
  public @Nullable ManifestEntry next() {
    Row row = rows.next();
    return row == null ? null : ManifestEntry.of(row, hdfs);
  }

  /** Call it before the file is opened. */
  public void checkGrant(ManifestEntry entry) {
    if (!entry.file().isOwn()) {
      grants.check(owner, Grants.Access.READ, entry.file().path);
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
