package howdah.dataset;

import howdah.dataset.read.Reading;
import howdah.dataset.read.input.ReadOptions;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.table.Table;
import howdah.text.Ids;
import howdah.work.Leased;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.annotations.Mutability;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.java.Immutability;
import org.jspecify.annotations.Nullable;

/** A dataset's row. It is claimed for conversion while it is {@code READING}. */
@Entity
@DynamicUpdate
class Dataset extends Leased {
  @Schema(name = "DatasetState")
  enum State {
    READING,
    READY,
    FAILED
  }

  /** What conversion made. There is a null count for each column and a reading for each file. */
  record Contents(Table rows, Table rejects, List<Long> nullCounts, List<Reading> readings) {}

  String name = "";

  @Enumerated(EnumType.STRING)
  State state = State.READING;

  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  ReadOptions options;

  /** The storage that holds the files. Datasets made with {@code from} share it. */
  String originals = "";

  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  List<Original> files = List.of();

  long bytes;

  /** How many conversions were begun, less those that were handed back for an outage or a stop. */
  int conversions;

  /** The memory that its conversion is known to need beyond the usual. */
  long extraMemory;

  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  @Nullable Contents content;

  @JdbcTypeCode(SqlTypes.JSON)
  @Mutability(Immutability.class)
  @Nullable Failure error;

  String hashOfRequest() {
    return Ids.hash(name, options, files);
  }

  Contents ready() {
    if (content == null) {
      String why =
          error == null
              ? " is still being read. Wait for it with GET /v1/datasets/" + id + "?wait=50."
              : " could not be read: " + error.detail();
      throw new HowdahException(
          new Failure(
              ErrorCode.DATASET_NOT_READY,
              "Dataset " + id + why,
              error == null,
              null,
              error == null ? null : error.remedies()),
          null);
    }
    return content;
  }
}
