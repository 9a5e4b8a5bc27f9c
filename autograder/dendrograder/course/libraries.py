"""Library functions that would do an exercise's job, each by a module that holds it."""

DISTANCES = (
    "scipy.spatial.distance.pdist",
    "scipy.spatial.distance.cdist",
    "scipy.spatial.distance_matrix",
    "scipy.spatial.minkowski_distance",
    "scipy.spatial.minkowski_distance_p",
    "scipy.spatial._distance_pybind.?dist_*",
    "scipy.spatial._distance_wrap.?dist_*",
    "sklearn.metrics.pairwise.pairwise_distances_argmin_min",
    "sklearn.metrics.pairwise.paired_euclidean_distances",
    "sklearn.metrics.pairwise._euclidean_distances",
    "sklearn.metrics.pairwise.pairwise_distances",
    "sklearn.metrics.pairwise.euclidean_distances",
    "sklearn.metrics.pairwise.nan_euclidean_distances",
    "dendrolab.judges.spaces._gaps",
)
NEIGHBOUR_SEARCHES = (
    "scipy.spatial.KDTree.query",
    "scipy.spatial.KDTree.sparse_distance_matrix",
    "sklearn.neighbors._base.NeighborsBase._fit",
    # cKDTree, DistanceMetric and BallTree are compiled, and show only by what they call.
    "scipy.sparse.coo_matrix.todok",
    "sklearn.metrics._dist_metrics:check_array",
)
CLUSTER_DISTANCES = ("dendrolab.judges.spaces.of_distances", "dendrolab.judges.spaces.of_points")
LINKAGE = (
    "scipy.cluster.hierarchy.linkage",  # which ward(), single() and fclusterdata() call
    "scipy.cluster._hierarchy.linkage",
    "scipy.cluster._hierarchy.fast_linkage",
    "scipy.cluster._hierarchy.nn_chain",
    "scipy.cluster._hierarchy.mst_single_linkage",
    "sklearn.cluster.AgglomerativeClustering._fit",
    "sklearn.cluster._agglomerative.linkage_tree",
    "sklearn.cluster._agglomerative.ward_tree",
    "sklearn.cluster.HDBSCAN.fit",
    "sklearn.cluster._hierarchical_fast.*linkage*",
    "sklearn.cluster._hierarchical_fast.compute_ward_dist",
    "sklearn.cluster._hdbscan._linkage.*linkage",
    "sklearn.cluster._hdbscan._linkage.mst_from_*",
)
CUTS = (
    "scipy.cluster.hierarchy.fcluster",
    "scipy.cluster.hierarchy.cut_tree",
    "scipy.cluster._hierarchy.cluster_*",
    "sklearn.cluster.AgglomerativeClustering._fit",
    "sklearn.cluster._agglomerative._hc_cut",
)
COPHENETIC = ("scipy.cluster.hierarchy.cophenet", "scipy.cluster._hierarchy.cophenetic_distances")
SILHOUETTE = (
    "sklearn.metrics.silhouette_score",
    "sklearn.metrics.silhouette_samples",
    "sklearn.metrics.cluster._unsupervised._silhouette_reduce",
)
STANDARDISING = (
    "scipy.stats.zscore",
    "scipy.stats.zmap",
    "scipy.cluster.vq.whiten",
    "sklearn.preprocessing.scale",
    "sklearn.preprocessing.StandardScaler.partial_fit",  # which fit() calls
)
METRICS = (
    "scipy.spatial.distance.cityblock",
    "scipy.spatial.distance.minkowski",
    "scipy.spatial.distance.cosine",
    "scipy.spatial.distance.correlation",
    "sklearn.metrics.pairwise.manhattan_distances",
    "sklearn.metrics.pairwise.cosine_distances",
    "sklearn.metrics.pairwise.cosine_similarity",
    "sklearn.metrics.pairwise.paired_manhattan_distances",
    "sklearn.metrics.pairwise.paired_cosine_distances",
)
K_MEANS = ("sklearn.cluster._kmeans._BaseKMeans._init_centroids",)
CONNECTED_COMPONENTS = (
    "scipy.sparse.csgraph.connected_components",
    "scipy.sparse.csgraph._validation.validate_graph",  # which every graph routine calls
    "scipy.cluster.hierarchy.DisjointSet.merge",
    "sklearn.cluster.DBSCAN.fit",
    "sklearn.cluster._dbscan_inner.dbscan_inner",
    "scipy.sparse.csgraph._traversal._connected_components_*",
)
SPANNING_TREE = (
    "scipy.sparse.csgraph.minimum_spanning_tree",
    # It is compiled, so under an alias it shows only by the names that it alone looks up.
    "scipy.sparse.csgraph._min_spanning_tree.csr_array",
    "scipy.sparse.csgraph._min_spanning_tree.csr_matrix",
)
BIRCH = ("sklearn.cluster.Birch._fit", "sklearn.cluster._birch._CFSubcluster.update")
RAND_INDEX = (
    "sklearn.metrics.adjusted_rand_score",
    "sklearn.metrics.rand_score",
    "sklearn.metrics.pair_confusion_matrix",
)
