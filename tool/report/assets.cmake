# The files that the HTML report is made of.
find_file(ESPBENCH_CHART_JS chart.min.js REQUIRED
          PATHS /usr/share /usr/local/share PATH_SUFFIXES javascript/chart.js
          DOC "Chart.js 3, as one minified script")
target_include_directories(espbench_tool SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")

espbench_embed(espbench_tool kChartLibrary "${ESPBENCH_CHART_JS}")
espbench_embed(espbench_tool kPageTemplate "${CMAKE_CURRENT_LIST_DIR}/html/page.mustache")
espbench_embed(espbench_tool kAnswerTemplate "${CMAKE_CURRENT_LIST_DIR}/html/answer.mustache")
espbench_embed(espbench_tool kFindingTemplate "${CMAKE_CURRENT_LIST_DIR}/html/finding.mustache")
espbench_embed(espbench_tool kGridTemplate "${CMAKE_CURRENT_LIST_DIR}/html/grid.mustache")
espbench_embed(espbench_tool kVerdictTemplate "${CMAKE_CURRENT_LIST_DIR}/check/page.mustache")
espbench_embed(espbench_tool kPageStyle "${CMAKE_CURRENT_LIST_DIR}/html/page.css")
espbench_embed(espbench_tool kChartsScript "${CMAKE_CURRENT_LIST_DIR}/html/charts.js")
espbench_embed(espbench_tool kStorageScript "${CMAKE_CURRENT_LIST_DIR}/html/storage.js")
espbench_embed(espbench_tool kCostsScript "${CMAKE_CURRENT_LIST_DIR}/html/costs.js")
espbench_embed(espbench_tool kMessageScript "${CMAKE_CURRENT_LIST_DIR}/html/message.js")
espbench_embed(espbench_tool kPageScript "${CMAKE_CURRENT_LIST_DIR}/html/page.js")
