package howdah.table;

import howdah.dataset.Precedent;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Owners;
import howdah.storage.Column;
import howdah.storage.StoredTable;
import howdah.text.Ids;
import howdah.work.StoredAsJson;
import jakarta.persistence.Basic;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.List;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/**
 * A table's row, which describes its latest version. It changes only in {@link
 * TableRepository#change}.
 */
@Entity
@DynamicUpdate
class NamedTable {
  /**
   * A folder that a table follows.
   *
   * @param options JSON, as they were given
   * @param listing the fingerprint of the files that the latest version has
   * @param index what each of those files gave
   */
  record Folder(String path, String options, String listing, StoredTable index) {}

  @Id String id = "";

  @jakarta.persistence.Column(insertable = false, updatable = false)
  long serial;

  String owner = "";
  String name = "";
  String description = "";

  /** Owners as the API names them, or {@link Owners#ANYONE}. */
  @Basic List<String> readers = List.of();

  /** It is 0 until the table has its first rows. */
  long version;

  /**
   * The highest number that a version has been given. A folder's version has its number before it
   * is read.
   */
  long lastVersion;

  /**
   * The version in which the table was last given a source. Later ones add rows, or follow its
   * folder.
   */
  long replacedIn;

  /** The listing of its folder that {@link #lastVersion} was given to, if it was given to one. */
  private String lastListing = "";

  String fingerprint = "";
  @Basic @StoredAsJson List<Column> columns = List.of();
  long rowCount;
  long rejectedRows;
  @StoredAsJson Precedent.Settled reading = Precedent.Settled.NOTHING;
  @StoredAsJson @Nullable Folder folder;

  /** A table that has one has no parts, since each job lists the files that it needs. */
  @StoredAsJson @Nullable WarehouseSource warehouse;

  /** How many changes have come since its parts were last merged, and when they are to be. */
  int unmerged;

  @Nullable Instant mergeAt;
  Instant createdAt = Instant.EPOCH;
  Instant updatedAt = Instant.EPOCH;

  NamedTable() {}

  NamedTable(TableName named, Instant now) {
    id = Ids.next("tbl");
    owner = named.owner();
    name = named.name();
    createdAt = now;
  }

  TableName fullName() {
    return new TableName(owner, name);
  }

  boolean mayBeReadBy(String caller) {
    return owner.equals(caller)
        || readers.contains(Owners.ANYONE)
        || readers.contains(Owners.shown(caller));
  }

  long nextNumber() {
    lastListing = "";
    return ++lastVersion;
  }

  /** Calls that list the same files at once, or try them again, give their version one number. */
  long numberFor(String listing) {
    if (!listing.equals(lastListing)) {
      lastVersion++;
      lastListing = listing;
    }
    return lastVersion;
  }

  /** What the next rows that are appended are read by. */
  Precedent precedent() {
    return new Precedent(reading, columns, null);
  }

  boolean keepsItsOwnRows() {
    return folder == null && warehouse == null;
  }

  /** The storages that hold what is known of the files that it follows. */
  List<String> storagesOfSource() {
    WarehouseSource.Read last = warehouse == null ? null : warehouse.last();
    return folder != null
        ? List.of(folder.index().storage())
        : last == null ? List.of() : last.files().storages();
  }

  /** Refuses to add to, or replace, the rows of a table that follows others' files. */
  void checkKeepsItsOwnRows(String field) {
    if (!keepsItsOwnRows()) {
      throw HowdahException.invalid(
          field,
          Messages.quote(name)
              + (folder != null
                  ? " follows a folder, and has only the rows of the files in it. Put a file there"
                  : " follows a table in the warehouse, and has only the rows of that. Put them there")
              + ", or use another table.");
    }
  }
}
