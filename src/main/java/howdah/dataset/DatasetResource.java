package howdah.dataset;

import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.http.Admission;
import howdah.http.Authentication;
import howdah.http.Downloads;
import howdah.http.WaitParameters;
import howdah.http.paging.Listing;
import howdah.http.paging.PageParameters;
import howdah.storage.Page;
import howdah.storage.RowCursor;
import howdah.storage.StoredTable;
import howdah.storage.TableReaders;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/v1/datasets")
@Tag(name = "Datasets")
@Blocking
public class DatasetResource {
  private final Datasets datasets;
  private final TableReaders tableReaders;
  private final Admission admission;
  private final Originals originals;
  private final DatasetReaders readers;

  DatasetResource(
      Datasets datasets,
      TableReaders tableReaders,
      Admission admission,
      Originals originals,
      DatasetReaders readers) {
    this.datasets = datasets;
    this.tableReaders = tableReaders;
    this.admission = admission;
    this.originals = originals;
    this.readers = readers;
  }

  @GET
  @Operation(summary = "List datasets, newest first")
  public Uni<Listing<DatasetView>> listDatasets(
      @Context RoutingContext request,
      @RestQuery @Parameter(description = "Only those of exactly this name.") @Nullable String name,
      @RestQuery @Parameter(description = "key:value. With several, a dataset must have them all.")
          List<String> label,
      @BeanParam PageParameters paging) {
    return admission.serve(
        request,
        Demand.of(WorkKind.LIST),
        memory -> datasets.list(Authentication.owner(request), name, label, paging, memory));
  }

  @GET
  @Path("{id}")
  @Operation(summary = "Get a dataset")
  public Uni<DatasetView> getDataset(
      @Context RoutingContext request, @RestPath String id, @BeanParam WaitParameters waiting) {
    return datasets
        .whenRead(Authentication.owner(request), id, waiting.duration())
        .chain(() -> withDataset(request, id, (dataset, memory) -> DatasetView.of(dataset)));
  }

  @GET
  @Path("{id}/rows")
  @Operation(summary = "Read a dataset's rows, in file order", description = Page.EXACT_NUMBERS)
  public Uni<Page> getDatasetRows(
      @Context RoutingContext request, @RestPath String id, @BeanParam PageParameters paging) {
    return readPage(
        request,
        id,
        Dataset.Contents::rows,
        paging,
        (rows, open) -> Page.read(rows, rows.rowCount(), id, paging, open));
  }

  @GET
  @Path("{id}/rejects")
  @Operation(summary = "List the rows that onBadRow=skip left out")
  public Uni<Listing<Reject>> listRejects(
      @Context RoutingContext request, @RestPath String id, @BeanParam PageParameters paging) {

    return readPage(
        request,
        id,
        Dataset.Contents::rejects,
        paging,
        (rejects, open) -> Reject.page(id + "/rejects", paging, open));
  }

  private <T> Uni<T> readPage(
      RoutingContext request,
      String id,
      Function<Dataset.Contents, StoredTable> choose,
      PageParameters paging,
      BiFunction<StoredTable, LongFunction<RowCursor>, T> read) {
    return withDataset(
        request,
        id,
        (dataset, memory) -> {
          StoredTable table = choose.apply(dataset.ready());
          long bytes = dataset.descriptionMemory() + Page.memory(table, paging);
          // A page that outgrew its memory starts again with all that it then asked for.
          memory.require(
              new Demand(WorkKind.HDFS_PAGE, Math.max(bytes, memory.demand().extraBytes())));
          return read.apply(
              table,
              position ->
                  tableReaders.read(
                      dataset.owner, table, position, more -> memory.requireAtLeast(bytes + more)));
        });
  }

  @GET
  @Path("{id}/files/{n}")
  @Operation(
      summary = "Download a file as it was uploaded",
      description = "For a file of a zip, that is the zip.")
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
    return withDataset(
        request,
        id,
        (dataset, memory) -> {
          memory.require(new Demand(WorkKind.HDFS_EXPORT, dataset.descriptionMemory()));
          return download(request, dataset, n);
        });
  }

  private Response download(RoutingContext request, Dataset dataset, int n) {
    Dataset.Members members = dataset.content == null ? null : dataset.content.members();
    int count = members == null ? dataset.files.size() : members.first().size();
    if (dataset.found != null) {
      throw new HowdahException(
          ErrorCode.NOT_FOUND,
          "This dataset's files were not uploaded. They are in HDFS, under the names that it lists.");
    } else if (n < 0 || n >= count) {
      throw new HowdahException(
          ErrorCode.NOT_FOUND, "This dataset's files are numbered 0 to " + (count - 1) + ".");
    }
    int original = members == null ? n : members.first().get(n).original();
    InputStream file = originals.download(dataset, original);
    return Downloads.attachment(
        request,
        MediaType.APPLICATION_OCTET_STREAM,
        dataset.files.get(original).name(),
        file,
        file::transferTo);
  }

  @DELETE
  @Path("{id}")
  @Operation(
      summary = "Delete a dataset",
      description =
          "Results and datasets made from it stay whole, and so do files that were found by path. If it is being read, that stops.")
  public Uni<Void> deleteDataset(@Context RoutingContext request, @RestPath String id) {
    String owner = Authentication.owner(request);
    return admission
        .serveDescription(
            request,
            () -> datasets.descriptionMemory(owner, id),
            memory -> readers.stopDeleted(datasets.delete(owner, id)))
        .replaceWithVoid();
  }

  private <T> Uni<T> withDataset(
      RoutingContext request, String id, BiFunction<Dataset, Reservation, T> work) {
    String owner = Authentication.owner(request);
    return admission.serveDescription(
        request,
        () -> datasets.descriptionMemory(owner, id),
        memory -> work.apply(datasets.get(owner, id), memory));
  }
}
