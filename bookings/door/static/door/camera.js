// Reads QR codes from a phone's camera, or from a photo where a page may not open the camera.

import { readCode } from "./qr/read.js";

const PAUSE_MS = 150;
const FRAME_PIXELS = 720; // The longest side at which a picture is read.
const PHOTO_PIXELS = [900, 500, 1600];

/** Browsers offer the camera only over HTTPS. */
export const hasCamera = Boolean(navigator.mediaDevices?.getUserMedia);

const canvas = document.createElement("canvas");

/** Returns the text of the code in a video or an image of this size, or "". */
async function read(source, width, height, longest) {
  const scale = Math.min(longest / Math.max(width, height), 1);
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  const image = context.getImageData(0, 0, canvas.width, canvas.height);
  return (await readNatively(image)) || readCode(image);
}

async function readNatively(image) {
  if (!window.BarcodeDetector) return "";
  try {
    const [code] = await new window.BarcodeDetector({ formats: ["qr_code"] }).detect(image);
    return code?.rawValue;
  } catch {
    return ""; // Some browsers have the class, and nothing behind it.
  }
}

/** Shows the back camera in `video`, and calls `onCode` with each code seen. Returns its stop. */
export async function watch(video, onCode) {
  const wanted = { facingMode: "environment", width: { ideal: 1280 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
  video.srcObject = stream;
  video.play().catch(() => {}); // It is cut short if she stops at once.
  async function look() {
    if (video.srcObject !== stream) return;
    const isReady = video.videoWidth && video.readyState >= video.HAVE_CURRENT_DATA;
    const code = isReady && (await read(video, video.videoWidth, video.videoHeight, FRAME_PIXELS));
    if (code && video.srcObject === stream) onCode(code);
    setTimeout(look, PAUSE_MS);
  }
  look();
  return () => {
    for (const track of stream.getTracks()) track.stop();
    video.srcObject = null;
  };
}

/** Returns the text of the code in a photo's file, or "". */
export async function readPhoto(file) {
  // The site's content policy allows pictures at `data:` addresses, and not at `blob:` ones.
  const image = new Image();
  const isLoaded = await new Promise((resolve) => {
    const reader = new FileReader();
    image.onload = () => resolve(true);
    image.onerror = reader.onerror = () => resolve(false);
    reader.onload = () => {
      image.src = reader.result;
    };
    reader.readAsDataURL(file);
  });
  for (const longest of isLoaded ? PHOTO_PIXELS : []) {
    const code = await read(image, image.naturalWidth, image.naturalHeight, longest);
    if (code) return code;
  }
  return "";
}
