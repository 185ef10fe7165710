"""From pages to topics: the default method, and the 2008 paper's grid."""
