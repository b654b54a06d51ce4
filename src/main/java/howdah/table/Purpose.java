package howdah.table;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;

/** What is to become of the rows of a dataset that is read for a table. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "append", value = Purpose.Append.class),
  @JsonSubTypes.Type(name = "follow", value = Purpose.Follow.class),
  @JsonSubTypes.Type(name = "refresh", value = Purpose.Refresh.class),
  @JsonSubTypes.Type(name = "warehouse", value = Purpose.OfWarehouse.class)
})
sealed interface Purpose {
  /** They are added to the table, unless an append with the same key has been. */
  record Append(@Nullable String key, String requestHash) implements Purpose {}

  /** They are the first version of a folder that the table starts to follow. */
  record Follow(String path, String options, String listing, TableRequest.Details details)
      implements Purpose {}

  /**
   * They are a later version of the folder that the table has followed since {@code replacedIn}.
   */
  record Refresh(String table, long replacedIn, String listing, long version) implements Purpose {}

  /**
   * They are those that a job needs of the table in the warehouse that the table has followed since
   * {@code replacedIn}.
   */
  record OfWarehouse(String table, long replacedIn, String listing, long version)
      implements Purpose {}
}
