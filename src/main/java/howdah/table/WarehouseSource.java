package howdah.table;

import howdah.dataset.Precedent;
import howdah.dataset.WarehouseFiles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The table in the warehouse that a table follows, and what was last seen of it. It has either a
 * {@code path} or a name in {@code hive}.
 *
 * @param rowCount null unless all of the latest version has been read
 * @param last the files that were last read, whatever part of whichever version they are
 */
record WarehouseSource(
    @Nullable String path,
    @Nullable String hive,
    Seen seen,
    @Nullable Long rowCount,
    @Nullable Read last) {
  /** See {@link WarehouseFiles.Listing}. */
  record Seen(String state, String places, String fingerprint) {
    static Seen of(WarehouseFiles.Listing listing) {
      return new Seen(listing.state(), listing.places(), listing.fingerprint());
    }

    /** Files come and go in a partition of Hive's with no word to the metastore. */
    boolean showsAChangeSince(Seen earlier) {
      return !state.equals(earlier.state)
          || (places.equals(earlier.places) && !fingerprint.equals(earlier.fingerprint));
    }
  }

  /** {@code listing} is the fingerprint of the listing that gave the files. */
  record Read(String listing, Precedent.Folder files) {}

  boolean namesTheSameAs(WarehouseSource other) {
    return Objects.equals(path, other.path) && Objects.equals(hive, other.hive);
  }

  WarehouseSource having(Seen latest) {
    return new WarehouseSource(
        path, hive, latest, latest.showsAChangeSince(seen) ? null : rowCount, last);
  }

  WarehouseSource counted(@Nullable Long rows) {
    return new WarehouseSource(path, hive, seen, rows, last);
  }

  WarehouseSource after(Read read) {
    return new WarehouseSource(path, hive, seen, rowCount, read);
  }
}
