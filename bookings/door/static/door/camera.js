// Looks for QR codes through a phone's camera. A sight is `{ code }` where the browser can read
// one itself, and otherwise `{ picture }`, which the server reads.

const PAUSE_MS = { code: 150, picture: 400 };
const FRAME_PIXELS = 640; // The longer side of a picture that is sent.
const PHOTO_PIXELS = 1600;
const JPEG_QUALITY = 0.6;

/** Browsers offer the camera only over HTTPS. */
export const hasCamera = Boolean(navigator.mediaDevices?.getUserMedia);

function shrunk(source, width, height, longest) {
  const canvas = document.createElement("canvas");
  const scale = Math.min(longest / Math.max(width, height), 1);
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  canvas.getContext("2d").drawImage(source, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
}

async function browsersReader() {
  const formats = await window.BarcodeDetector?.getSupportedFormats();
  return formats?.includes("qr_code") && new window.BarcodeDetector({ formats: ["qr_code"] });
}

async function sightIn(video, reader) {
  if (!video.videoWidth || video.readyState < video.HAVE_CURRENT_DATA) return null;
  if (!reader) {
    return { picture: await shrunk(video, video.videoWidth, video.videoHeight, FRAME_PIXELS) };
  }
  const [found] = await reader.detect(video).catch(() => []);
  return found && { code: found.rawValue };
}

/** Shows the back camera in `video`, and awaits `onSight` for one at a time. Returns its stop. */
export async function watch(video, onSight) {
  const reader = await browsersReader();
  const wanted = { facingMode: "environment", width: { ideal: 1280 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
  video.srcObject = stream;
  video.play().catch(() => {}); // It is cut short if she stops at once.
  async function look() {
    if (video.srcObject !== stream) return;
    const sight = await sightIn(video, reader);
    if (sight && video.srcObject === stream) await onSight(sight);
    setTimeout(look, reader ? PAUSE_MS.code : PAUSE_MS.picture);
  }
  look();
  return () => {
    for (const track of stream.getTracks()) track.stop();
    video.srcObject = null;
  };
}

/** Returns the sight in a photo's file. It is empty if the file is no picture. */
export async function sightInPhoto(file) {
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
  if (!isLoaded) return {};
  return { picture: await shrunk(image, image.naturalWidth, image.naturalHeight, PHOTO_PIXELS) };
}
