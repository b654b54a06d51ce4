package howdah.work;

import jakarta.persistence.Column;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import java.time.Instant;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.Formula;
import org.hibernate.annotations.Generated;
import org.jspecify.annotations.Nullable;

/**
 * A row that one replica at a time works on, and that belongs to an owner. Its JSON fields are
 * marked immutable, or Hibernate would copy each through its text on every read.
 */
@MappedSuperclass
public abstract class Leased {
  /** A byte of stored JSON is held once as it came, and takes two more as Java's text. */
  public static final int MEMORY_PER_BYTE = 3;

  @Id public String id = "";

  @Column(insertable = false, updatable = false)
  long serial;

  public String owner = "";
  public @Nullable String idempotencyKey;
  public String requestHash = "";
  public Instant createdAt = Instant.EPOCH;

  @Column(updatable = false)
  long lease;

  /**
   * Only a new row's value counts: see {@link Leases#leaseNew}. Java has no time for the column's
   * {@code -infinity}.
   */
  @Column(updatable = false)
  @ColumnTransformer(read = "greatest(leased_until, 'epoch')")
  Instant leasedUntil = Instant.EPOCH;

  /** PostgreSQL's time when the row was read. Replicas' own clocks decide nothing. */
  @Formula("clock_timestamp()")
  public Instant now = Instant.EPOCH;

  /** The bytes of the fields that a description shows, as the row was read. */
  @Generated
  @Column(insertable = false, updatable = false)
  public long size;

  /** Roughly the heap that reading the row and describing it takes. */
  public long descriptionMemory() {
    return MEMORY_PER_BYTE * size;
  }
}
