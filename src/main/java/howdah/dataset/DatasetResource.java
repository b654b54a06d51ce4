package howdah.dataset;

import howdah.hadoop.Hdfs;
import howdah.lease.Changes;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.Value;
import howdah.settings.Settings;
import howdah.table.Page;
import howdah.table.Pages;
import howdah.table.RowCursor;
import howdah.table.Storages;
import howdah.table.Table;
import howdah.table.Tables;
import howdah.web.Authentication;
import howdah.web.Downloads;
import howdah.web.ErrorCode;
import howdah.web.Gate;
import howdah.web.HowdahException;
import howdah.web.Idempotency;
import howdah.web.Listing;
import howdah.web.Paging;
import howdah.web.Waiting;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.File;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
import org.jspecify.annotations.Nullable;

@Path("/v1/datasets")
@Tag(name = "Datasets")
@Blocking
public class DatasetResource {
  private static final Duration READING_WAIT = Duration.ofSeconds(30);

  /** Describes the multipart body, for Swagger UI's file picker. */
  @Schema(name = "Upload")
  record Form(@Schema(type = SchemaType.ARRAY, implementation = File.class) List<File> file) {}

  public record Reject(String file, long line, String reason) {}

  private final Datasets datasets;
  private final Uploads uploads;
  private final Changes changes;
  private final Tables tables;
  private final Pages pages;
  private final Downloads downloads;
  private final Storages storages;
  private final Hdfs hdfs;
  private final Gate uploadGate;

  DatasetResource(
      Datasets datasets,
      Uploads uploads,
      Changes changes,
      Tables tables,
      Pages pages,
      Downloads downloads,
      Storages storages,
      Hdfs hdfs,
      Settings settings) {
    this.datasets = datasets;
    this.uploads = uploads;
    this.changes = changes;
    this.tables = tables;
    this.pages = pages;
    this.downloads = downloads;
    this.storages = storages;
    this.hdfs = hdfs;
    uploadGate = new Gate("uploads", settings.capacity().uploads());
  }

  @POST
  @Produces(MediaType.APPLICATION_JSON)
  @Operation(
      summary = "Upload a dataset",
      description = "The body is the file itself, or a form with one or more parts named file.")
  @RequestBody(
      required = false,
      content = {
        @Content(
            mediaType = MediaType.MULTIPART_FORM_DATA,
            schema = @Schema(implementation = Form.class)),
        @Content(
            mediaType = MediaType.APPLICATION_OCTET_STREAM,
            schema = @Schema(type = SchemaType.STRING, format = "binary"))
      })
  @APIResponse(
      responseCode = "201",
      description = "Ready",
      content = @Content(schema = @Schema(implementation = DatasetView.class)))
  @APIResponse(
      responseCode = "202",
      description = "Stored, and still being read",
      content = @Content(schema = @Schema(implementation = DatasetView.class)))
  public Uni<Response> uploadDataset(
      @Context RoutingContext request,
      @BeanParam UploadOptions options,
      @RestHeader(Idempotency.HEADER) @Parameter(description = Idempotency.DESCRIPTION)
          @Nullable String key,
      InputStream body) {
    options.check();
    Idempotency.checkKey(key);
    return uploadGate
        .enter(request)
        .chain(
            place -> {
              Dataset stored = uploads.accept(request, options, key, body);
              place.leave();
              // The upload is accepted, whatever becomes of the wait.
              return whenRead(stored, READING_WAIT).onFailure().recoverWithItem(stored);
            })
        .map(this::answerUpload);
  }

  private Response answerUpload(Dataset dataset) {
    if (dataset.error != null) {
      datasets.discard(dataset.id);
      throw new HowdahException(dataset.error, null);
    }
    return Response.status(dataset.state == Dataset.State.READY ? 201 : 202)
        .header(HttpHeaders.LOCATION, "/v1/datasets/" + dataset.id)
        .entity(DatasetView.of(dataset))
        .build();
  }

  private Uni<Dataset> whenRead(Dataset dataset, Duration wait) {
    return changes.await(
        dataset.id,
        dataset,
        wait,
        () -> datasets.get(dataset.owner, dataset.id),
        row -> row.state != Dataset.State.READING);
  }

  @GET
  @Operation(summary = "List datasets, newest first")
  public Listing<DatasetView> listDatasets(
      @Context RoutingContext request, @BeanParam Paging paging) {
    return datasets.list(Authentication.owner(request), paging);
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Get a dataset")
  public Uni<DatasetView> getDataset(
      @Context RoutingContext request, @RestPath String id, @BeanParam Waiting waiting) {
    return whenRead(find(request, id), waiting.duration()).map(DatasetView::of);
  }

  @GET
  @Path("{id}/rows")
  @Operation(summary = "Read a dataset's rows, in file order")
  public Uni<Page> getDatasetRows(
      @Context RoutingContext request, @RestPath String id, @BeanParam Paging paging) {
    Table rows = find(request, id).ready().rows();
    return pages.inTurn(
        request,
        () ->
            Page.read(rows, rows.rowCount(), id, paging, position -> tables.read(rows, position)));
  }

  @GET
  @Path("{id}/rejects")
  @Operation(summary = "List the rows that onBadRow=skip left out")
  public Listing<Reject> listRejects(
      @Context RoutingContext request, @RestPath String id, @BeanParam Paging paging) {
    String scope = id + "/rejects";
    try (RowCursor cursor =
        tables.read(find(request, id).ready().rejects(), paging.position(scope, 0))) {
      List<Reject> rejects = new ArrayList<>();
      Value cell = new Value();
      for (Row row; rejects.size() < paging.limit() && (row = cursor.next()) != null; ) {
        rejects.add(
            new Reject(
                row.read(0, cell).text(),
                Long.parseLong(row.read(1, cell).text()),
                row.read(2, cell).text()));
      }
      String next = Paging.cursorAt(scope, cursor.position());
      return new Listing<>(rejects, cursor.next() == null ? null : next);
    }
  }

  @GET
  @Path("{id}/files/{n}")
  @Operation(summary = "Download a file as it was uploaded")
  @APIResponse(
      responseCode = "200",
      description = "The file",
      content =
          @Content(
              mediaType = MediaType.APPLICATION_OCTET_STREAM,
              schema = @Schema(type = SchemaType.STRING, format = "binary")))
  public Uni<Response> downloadFile(
      @Context RoutingContext request,
      @RestPath String id,
      @RestPath @Parameter(description = "From 0") int n) {
    Dataset dataset = find(request, id);
    if (n < 0 || n >= dataset.files.size()) {
      throw new HowdahException(
          ErrorCode.NOT_FOUND,
          "This dataset's files are numbered 0 to " + (dataset.files.size() - 1) + ".");
    }
    return downloads.attachment(
        request,
        MediaType.APPLICATION_OCTET_STREAM,
        dataset.files.get(n).name(),
        () -> {
          InputStream file =
              hdfs.call(
                  files -> files.open(storages.file(dataset.originals, Original.fileName(n))));
          return out -> {
            try (file) {
              file.transferTo(out);
            }
          };
        });
  }

  @DELETE
  @Path("{id}")
  @Operation(
      summary = "Delete a dataset",
      description = "Results and datasets made from it stay whole.")
  public void deleteDataset(@Context RoutingContext request, @RestPath String id) {
    datasets.delete(Authentication.owner(request), id);
  }

  private Dataset find(RoutingContext request, String id) {
    return datasets.get(Authentication.owner(request), id);
  }
}
