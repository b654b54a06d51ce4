package howdah.storage;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Owners;
import howdah.settings.Settings;
import howdah.task.SizeLimit;
import howdah.work.Database;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.MemorySizeConverter;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Holds each owner to their quota: the bytes of the files that their datasets, jobs and tables use.
 */
@Startup
@Singleton
public class Quotas {
  private static final SizeLimit NONE = new SizeLimit(Long.MAX_VALUE, "");

  private final Database database;
  private final Map<String, Long> quotas = new HashMap<>();

  Quotas(Database database, Settings settings) {
    this.database = database;
    Predicate<String> isSize = size -> size.matches("(?i)\\d{1,15}[KMGTP]?");
    Owners.entries(
            settings, "HOWDAH_QUOTAS", settings.quotas(), isSize, "owner:size, as team:100G is")
        .forEach(
            each ->
                quotas.put(
                    each.owner(), new MemorySizeConverter().convert(each.value()).asLongValue()));
  }

  /** How much more the owner may store. Writers check it as they go, so as to fail early. */
  public SizeLimit roomOf(String owner) {
    return quotaOf(owner)
        .map(quota -> new SizeLimit(quota - usedBy(owner), refusal(quota)))
        .orElse(NONE);
  }

  /**
   * Counts the storage against the owner's quota, and throws if the quota is exceeded. Call it
   * within the transaction that makes the data theirs, so that a refusal rolls that back.
   */
  public void charge(String owner, String storage, long bytes) {
    count(storage, bytes);
    Long quota = quotaOf(owner).orElse(null);
    if (quota != null && database.inTurn("storage", owner, now -> usedBy(owner)) > quota) {
      throw new HowdahException(ErrorCode.LIMIT_EXCEEDED, refusal(quota));
    }
  }

  /** As {@link #charge}, but never refuses, for storage that takes the place of as much. */
  public void count(String storage, long bytes) {
    database.update("update storage set bytes = ? where id = ?", bytes, storage);
  }

  /** Refuses files that have grown past the room for them. */
  public static void check(SizeLimit room, long bytes) {
    if (bytes > room.bytes()) {
      throw new HowdahException(ErrorCode.LIMIT_EXCEEDED, room.refusal());
    }
  }

  public Optional<Long> quotaOf(String owner) {
    return Optional.ofNullable(quotas.getOrDefault(owner, quotas.get(Owners.ANYONE)));
  }

  public long usedBy(String owner) {
    String sql =
        """
        select coalesce(sum(bytes), 0) from storage it
        where owner = ? and bytes > 0 and exists (select from storage_use where storage_id = it.id)""";
    return database.query(sql, row -> row.getLong(1), owner).get(0);
  }

  private static String refusal(long quota) {
    return "This would take you over your storage quota of "
        + Messages.size(quota)
        + ". Delete datasets or jobs, or ask for more.";
  }
}
