package howdah.storage;

import howdah.error.HowdahException;
import howdah.hadoop.Hdfs;
import howdah.text.Ids;
import howdah.work.Database;
import howdah.work.Lease;
import howdah.work.Leased;
import howdah.work.Leases;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Records every place that data is written to, and who uses it. Only the {@link Sweeper} deletes
 * data that has been used, once the last use is given up. A holder is the id of a dataset, a job, a
 * job type or a table, and its uses go when its row does.
 */
@Singleton
public class Storages {
  private static final String PREFIX = "sto";

  private final Database database;
  private final Leases leases;
  private final Hdfs hdfs;

  Storages(Database database, Leases leases, Hdfs hdfs) {
    this.database = database;
    this.leases = leases;
    this.hdfs = hdfs;
  }

  public Path folder(String storage) {
    return hdfs.path(folderName(storage));
  }

  /**
   * HDFS caps the entries of a folder, so an id's first three digits spread the storage over 4,096
   * folders. Releases up to 0.2.0 kept all of theirs in one, under ids with another prefix.
   */
  public static String folderName(String storage) {
    if (!storage.startsWith(PREFIX + "_")) {
      return Hdfs.FLAT_STORE + "/" + storage;
    }
    String digits = storage.substring(PREFIX.length() + 1);
    return "%s/%c/%c/%c/%s"
        .formatted(Hdfs.STORE, digits.charAt(0), digits.charAt(1), digits.charAt(2), storage);
  }

  public Path file(String storage, String name) {
    return new Path(folder(storage), name);
  }

  public static String newId() {
    return Ids.next(PREFIX);
  }

  /** Records storage with a {@link #newId}. Commit before writing to it. */
  public void create(String storage, Leased holder) {
    use(holder.id, insert(storage, holder.owner));
  }

  /** Records a draft folder for the storage, in a user's folder. Commit before writing to it. */
  public DraftFolders addDraft(String storage, String parent) {
    DraftFolders folders = DraftFolders.in(parent, storage);
    database.update("update storage set draft = ? where id = ?", folders.draft(), storage);
    return folders;
  }

  /** Leaves the storage's draft folders to the user: they are never swept. */
  public void forgetDraft(String storage) {
    database.update("update storage set draft = null where id = ?", storage);
  }

  /** New storage that has no holder yet, and is kept for as long as the lease is. */
  public Lease createLeased(String owner) {
    return database.inTransaction(
        () -> leases.claim("storage", "id = ?", "id", insert(newId(), owner)).orElseThrow());
  }

  private String insert(String storage, String owner) {
    database.update("insert into storage (id, owner) values (?, ?)", storage, owner);
    return storage;
  }

  /** Records a use of the storage. The row lock makes this and the start of a sweep take turns. */
  public void use(String holder, String storage) {
    use(holder, List.of(storage));
  }

  public void use(String holder, Collection<String> storages) {
    String[] ids = storages.stream().distinct().toArray(String[]::new);
    String sql =
        """
 with kept as (select id from storage where id = any (?) and swept_at is null for key share),
 used as (insert into storage_use (storage_id, holder) select id, ? from kept on conflict do nothing)
 select count(*) from kept""";
    if (ids.length > 0
        && database.query(sql, row -> row.getInt(1), ids, holder).get(0) < ids.length) {
      throw HowdahException.unavailable(
          "The data was cleared away while the service stalled. Try again.", null);
    }
  }

  public void keepOnly(String holder, Collection<String> storages) {
    database.update(
        "delete from storage_use where holder = ? and storage_id <> all (?)",
        holder,
        storages.toArray(String[]::new));
  }
}
