package howdah.table;

import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.dataset.DatasetView;
import howdah.dataset.Datasets;
import howdah.dataset.NewDataset;
import howdah.dataset.UploadParameters;
import howdah.dataset.UploadResource;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.http.Admission;
import howdah.http.Authentication;
import howdah.http.JsonBodies;
import howdah.http.paging.Listing;
import howdah.http.paging.PageParameters;
import howdah.settings.Owners;
import howdah.settings.Settings;
import howdah.storage.Page;
import howdah.work.Idempotency;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/tables")
@Tag(name = "Tables")
@Blocking
public class TableResource {
  private static final Duration READING_WAIT = Duration.ofSeconds(50);
  private static final String OWNER = "The owner of a table that is shared with you.";
  private static final String STILL_READING =
      "The files are still being read. This is their dataset, and the table changes as that becomes READY.";

  private final TableQueries queries;
  private final TableSources sources;
  private final Readings readings;
  private final Versions versions;
  private final Datasets datasets;
  private final UploadResource uploads;
  private final JsonBodies bodies;
  private final Admission admission;
  private final Settings settings;

  TableResource(
      TableQueries queries,
      TableSources sources,
      Readings readings,
      Versions versions,
      Datasets datasets,
      UploadResource uploads,
      JsonBodies bodies,
      Admission admission,
      Settings settings) {
    this.queries = queries;
    this.sources = sources;
    this.readings = readings;
    this.versions = versions;
    this.datasets = datasets;
    this.uploads = uploads;
    this.bodies = bodies;
    this.admission = admission;
    this.settings = settings;
  }

  @GET
  @Operation(summary = "List your tables and those that are shared with you, newest first")
  public Uni<Listing<TableView>> listTables(
      @Context RoutingContext request, @BeanParam PageParameters paging) {
    return admission.serve(
        request,
        Demand.of(WorkKind.LIST),
        memory -> queries.list(Authentication.owner(request), paging, memory));
  }

  @GET
  @Path("{name}")
  @Operation(summary = "Get a table")
  public Uni<TableView> getTable(
      @Context RoutingContext request,
      @RestPath String name,
      @RestQuery @Parameter(description = OWNER) @Nullable String owner) {
    TableName table = named(request, owner, name);
    return withTable(
        request, table, memory -> queries.describe(Authentication.owner(request), table, memory));
  }

  @GET
  @Path("{name}/rows")
  @Operation(
      summary = "Read a table's rows, in the order in which they came",
      description = Page.EXACT_NUMBERS)
  public Uni<Page> getTableRows(
      @Context RoutingContext request,
      @RestPath String name,
      @RestQuery @Parameter(description = OWNER) @Nullable String owner,
      @BeanParam PageParameters paging) {
    TableName table = named(request, owner, name);
    return withTable(
        request,
        table,
        memory -> queries.page(Authentication.owner(request), table, paging, memory));
  }

  @PUT
  @Path("{name}")
  @Produces(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Give a name to rows, or to a folder or a table in the warehouse that is followed",
      description =
          "With none of source, path and hive, it changes only the description and the readers.")
  @APIResponse(
      responseCode = "200",
      description = "A table that existed",
      content = @Content(schema = @Schema(implementation = TableView.class)))
  @APIResponse(
      responseCode = "201",
      description = "A new table",
      content = @Content(schema = @Schema(implementation = TableView.class)))
  @APIResponse(
      responseCode = "202",
      description = STILL_READING,
      content = @Content(schema = @Schema(implementation = DatasetView.class)))
  public Uni<Response> putTable(
      @Context RoutingContext request, @RestPath String name, InputStream body) {
    TableName table = TableName.checked(Authentication.owner(request), "name", name);
    return bodies
        .handle(
            request,
            body,
            (json, memory) -> {
              TableSources.Put put = sources.put(table, TableRequest.of(json), memory);
              memory.close();
              return put;
            })
        .chain(
            put -> {
              int status = put.isNew() ? 201 : 200;
              if (put instanceof TableSources.Put.Following) {
                return withTable(
                    request,
                    table,
                    memory ->
                        Response.status(status)
                            .entity(queries.describe(table.owner(), table, memory))
                            .build());
              }
              return put instanceof TableSources.Put.Done done
                  ? Uni.createFrom().item(Response.status(status).entity(done.table()).build())
                  : answer(request, table, ((TableSources.Put.Reading) put).dataset(), status);
            });
  }

  @POST
  @Path("{name}/rows")
  @Produces(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Append an upload to a table",
      description =
          "It makes the table if there is none. The files are read as the table's earlier ones were.")
  @RequestBody(
      required = false,
      content = {
        @Content(
            mediaType = MediaType.MULTIPART_FORM_DATA,
            schema = @Schema(implementation = UploadResource.Form.class)),
        @Content(
            mediaType = MediaType.APPLICATION_OCTET_STREAM,
            schema = @Schema(type = SchemaType.STRING, format = "binary"))
      })
  @APIResponse(
      responseCode = "200",
      description = "The table, with the new rows",
      content = @Content(schema = @Schema(implementation = TableView.class)))
  @APIResponse(
      responseCode = "202",
      description = STILL_READING,
      content = @Content(schema = @Schema(implementation = DatasetView.class)))
  public Uni<Response> appendRows(
      @Context RoutingContext request,
      @RestPath("name") String given,
      @BeanParam UploadParameters options,
      @RestHeader(Idempotency.HEADER)
          @Parameter(
              description =
                  "Makes the call safe to repeat: the same key and request add their rows once.")
          @Nullable String key,
      InputStream body) {
    TableName table = TableName.checked(Authentication.owner(request), "name", given);
    options.checkForTable();
    Idempotency.checkKey(key);
    return admission
        .serve(
            request,
            Demand.of(WorkKind.UPLOAD),
            memory -> {
              String dataset = store(request, table, options, key, body, memory);
              memory.close();
              return Optional.of(dataset)
                  .filter(batch -> key == null || !readings.dropIfRepeat(batch));
            })
        .chain(
            reading ->
                reading
                    .map(dataset -> answer(request, table, dataset, 200))
                    .orElseGet(
                        () ->
                            withTable(
                                request,
                                table,
                                memory ->
                                    Response.ok(queries.latest(table.owner(), table)).build())));
  }

  @DELETE
  @Path("{name}")
  @Operation(
      summary = "Delete a table",
      description =
          "Jobs that have been submitted go on. Files that were found by path are never touched.")
  public void deleteTable(@Context RoutingContext request, @RestPath String name) {
    queries.delete(TableName.of(Authentication.owner(request), name));
  }

  /**
   * A repeat may be refused for its quota, or for files that have gone since. Its sender must not
   * think that the rows are absent.
   */
  private String store(
      RoutingContext request,
      TableName table,
      UploadParameters options,
      @Nullable String key,
      InputStream body,
      Reservation memory) {
    try {
      return uploads.storeForTable(
          request,
          new NewDataset(table.owner(), null, options, readings.forAppend(table, key)),
          body,
          memory);
    } catch (HowdahException refusal) {
      throw refusal.failure().retryable() || !readings.isUsed(table.owner(), key)
          ? refusal
          : new HowdahException(
              ErrorCode.IDEMPOTENCY_KEY_REUSED,
              "An append with this "
                  + Idempotency.HEADER
                  + " has landed. This request could not be compared with it: "
                  + refusal.getMessage());
    }
  }

  /** The table, once the dataset {@code reading} has brought it its rows, or else that dataset. */
  private Uni<Response> answer(
      RoutingContext request, TableName table, String reading, int status) {
    return datasets
        .whenRead(table.owner(), reading, READING_WAIT)
        .chain(
            () ->
                withTable(
                    request,
                    table,
                    memory ->
                        readings
                            .conclude(reading)
                            .map(json -> Response.status(status).entity(json))
                            .orElseGet(
                                () ->
                                    Response.accepted(
                                            datasets.describe(table.owner(), reading, memory))
                                        .header(HttpHeaders.LOCATION, "/v1/datasets/" + reading))
                            .build()));
  }

  private <T> Uni<T> withTable(
      RoutingContext request, TableName table, Function<Reservation, T> work) {
    return admission.serveDescription(request, () -> versions.memoryFor(table), work);
  }

  private TableName named(RoutingContext request, @Nullable String owner, String name) {
    return TableName.of(
        owner == null ? Authentication.owner(request) : Owners.stored(owner, settings), name);
  }
}
