package howdah.job;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import howdah.admission.Reservation;
import howdah.http.paging.Labels;
import howdah.http.paging.Listing;
import howdah.http.paging.Listings;
import howdah.http.paging.PageParameters;
import howdah.jobtype.JobTypes;
import howdah.settings.Settings;
import howdah.table.TableName;
import howdah.text.Text;
import howdah.work.Database;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists an owner's jobs. */
@Singleton
class JobListings {
  /** What a job must have, as the query gives it. */
  record Filter(
      @Nullable State state,
      @Nullable String type,
      List<String> labels,
      @Nullable String since,
      @Nullable String input) {}

  private final JobRepository rows;
  private final Database database;
  private final Listings listings;
  private final JobTypes types;
  private final Settings settings;

  JobListings(
      JobRepository rows, Database database, Listings listings, JobTypes types, Settings settings) {
    this.rows = rows;
    this.database = database;
    this.listings = listings;
    this.types = types;
    this.settings = settings;
  }

  Listing<JobView> list(String owner, Filter filter, PageParameters paging, Reservation memory) {
    List<Listings.Condition> conditions =
        new ArrayList<>(List.of(Listings.Condition.equal("owner", owner)));
    Optional.ofNullable(filter.state())
        .ifPresent(state -> conditions.add(Listings.Condition.equal("state", state.name())));
    Optional.ofNullable(filter.type())
        .ifPresent(
            type -> conditions.add(Listings.Condition.equal("type", knownType(owner, type))));
    Optional.ofNullable(filter.since()).ifPresent(since -> conditions.add(submittedSince(since)));
    Optional.ofNullable(filter.input()).ifPresent(input -> conditions.add(reading(owner, input)));
    filter.labels().forEach(label -> conditions.add(Labels.condition(label)));
    return listings.newestFirst("job", conditions, paging, memory, rows::views);
  }

  /** A type that has been deleted is still known for as long as it has jobs. */
  private String knownType(String owner, String given) {
    String name = Text.lower(given);
    return database.exists("select from job where owner = ? and type = ?", owner, name)
        ? name
        : types.resolve(owner, given).name();
  }

  private static Listings.Condition submittedSince(String since) {
    // The plus sign of an offset that was not escaped in the URL arrives as a space.
    String given = since.replaceFirst("(?<=:\\d\\d(?:\\.\\d{1,9})?) (?=\\d\\d(:?\\d\\d)?$)", "+");
    return Listings.Condition.of(
        "created_at >= ?::timestamptz", Moments.parse("since", given).toString());
  }

  private Listings.Condition reading(String owner, String input) {
    ArrayNode version = JsonNodeFactory.instance.arrayNode();
    version.addObject().put("table", TableName.parse(owner, input, settings).shownTo(owner));
    return TableName.isId(input)
        ? Listings.Condition.of("? = any (input_id || other_input_ids)", input)
        : Listings.Condition.of("versions @> ?::jsonb", version.toString());
  }
}
