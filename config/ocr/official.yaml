# PaddleOCR's own weights, fetched from its model hub on first use.
engine: tuned # or paddleocr, the stock pipeline, as a reference
weights: official # or folder, on a closed network
folder: null # holds one folder per model, each with inference.onnx and inference.yml
detection_model: PP-OCRv6_small_det
recognition_model: PP-OCRv6_small_rec
detection_side: 960 # pixels on the long side at first; small print gets a second, larger look
box_threshold: 0.5
int8: true # recognise with 8-bit products on the CPU; false is slower
provider: CPUExecutionProvider # or another of onnxruntime's, such as CUDAExecutionProvider
